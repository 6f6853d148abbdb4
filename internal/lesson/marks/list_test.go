package marks

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"fulcrum/internal/lesson"
)

// These lists are constructed, in the forms of Canvas's and Moodle's exports.
const (
	canvas = "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Notes,Quiz 1 (101),Current Score\n" +
		",,,,,,Manual Posting,\n\"    Points Possible\",,,,,,10.00,(read only)\n" +
		"\"Lee, Ann\",1001,2027-041,alee,S1,shy,7.25,72.5\n\"=Ng, Bo\",1002,,+bng,S1,,,\n"
	moodle = "First name;Last name;ID number;Institution;Department;Email address;Course total (Real)\r\n" +
		"Ann;Lee;007;;;a@example.org;72,5\r\nAnn;Lee;;;;b@example.org;-\r\n"
)

func TestAListKeepsOnlyWhatIdentifies(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("Name\tMark\nZoë\t7\n")
	for text, want := range map[string]string{
		canvas: `["Lee, Ann" "1001" "2027-041" "alee" "S1"] Lee, Ann; ["=Ng, Bo" "1002" "" "+bng" "S1"] =Ng, Bo; `,
		moodle: `["Ann" "Lee" "007" "" "" "a@example.org"] Ann Lee; ["Ann" "Lee" "" "" "" "b@example.org"] Ann Lee; `,

		"Ann Lee\n\n Ng, Bo \n\"Roy, Cy\"": `["Ann Lee"] Ann Lee; ["Ng, Bo"] Ng, Bo; ["Roy, Cy"] Roy, Cy; `,
		utf16:                              `["Zoë"] Zoë; `,
		"Zo\xeb":                           `["Zoë"] Zoë; `,
	} {
		list, err := ReadList([]byte(text))
		if err != nil {
			t.Fatal(text, err)
		}
		var got string
		for _, row := range list.Rows {
			got += fmt.Sprintf("%q %s; ", row, list.Headings.Name(row))
		}
		if got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestABadListIsRefused(t *testing.T) {
	tooMany := "name,id\n"
	for i := range MaxListed + 1 {
		tooMany += fmt.Sprintln("Ann,", i)
	}
	for text, want := range map[string]string{
		"": "no names", "Student,ID,Section\n": "no names", "id,mark\n1,70\n": "no column of names",
		"name,id\nAnn,1\nBo,2\nCy,1\n": "lines 2 and 4 both have the id 1", "Ann\nann\n": "both have the name Ann",
		"Ann,87\n": "line 1 is not one name", "Ann\t87\n": "not one name", "1001\n": "not one name",
		"name\n\"A\x1b[2J\"\n": "control character", "PK\x03\x04\x00": "export the list as CSV",
		tooMany: "more than the 300",
	} {
		if _, err := ReadList([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want %q", text, err, want)
		}
	}
}

func TestTheGradebookHasTheFormOfItsList(t *testing.T) {
	l, err := lesson.Parse("q.toml", []byte("title = 'Q'\n[[step]]\ntext = 'Why?'\nwritten = true\nworth = 2"))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		canvas: "Student,ID,SIS User ID,SIS Login ID,Section,Q,Q: q\nPoints Possible,,,,,2,2\n" +
			"\"Lee, Ann\",1001,2027-041,alee,S1,1.5,1.5\n\"'=Ng, Bo\",1002,,'+bng,S1,,\n",
		moodle: "First name,Last name,ID number,Institution,Department,Email address,Q,Q: q\n" +
			"Ann,Lee,007,,,a@example.org,1.5,1.5\nAnn,Lee,,,,b@example.org,,\n",
	} {
		list, _ := ReadList([]byte(text))
		ann := Student{Listed: list.Rows[0], Joined: time.Now(),
			Marks: map[string]lesson.Mark{l.Key(&l.Steps[0]): {Points: 1.5, For: "So"}}}
		ann.Record([]*lesson.Lesson{l}, written(l, "So"), time.Now())
		class := Class{Headings: list.Headings, Lessons: []*lesson.Lesson{l, l},
			Students: []Student{ann, {Listed: list.Rows[1]}, {Listed: list.Rows[1], Removed: true}}}
		var out strings.Builder
		if err := class.WriteGradebook(&out); err != nil || out.String() != want {
			t.Errorf("got %v and\n%s", err, &out)
		}
	}
}

func written(l *lesson.Lesson, texts ...string) map[string]lesson.Progress {
	var a lesson.Answer
	for _, text := range texts {
		a = a.Giving(text, "", lesson.Given)
	}
	return map[string]lesson.Progress{l.Name: lesson.Progress{}.With(&l.Steps[0], a)}
}

func TestChangingAWrittenAnswerTakesItsPointsAndItsTime(t *testing.T) {
	l, _ := lesson.Parse("q.toml", []byte("title = 'Q'\n[[step]]\ntext = 'Why?'\nwritten = true"))
	set, due := []*lesson.Lesson{l}, time.Date(2027, 3, 9, 17, 0, 0, 0, time.UTC)
	s := Student{Marks: map[string]lesson.Mark{l.Key(&l.Steps[0]): {Points: 1, For: "So"}}}
	s.Record(set, written(l, "So"), due)
	s.Record(set, written(l, "So", "So"), due.Add(time.Hour))
	if got := s.Tally(l).Score(); got != "1 of 1 point" || s.IsOverdue(l, 0, due) {
		t.Errorf("unchanged, it has %s at %v", got, s.Times)
	}
	s.Record(set, written(l, "So", "Thus"), due.Add(time.Second))
	if got := s.Tally(l).Score(); got != "0 of 1 point, 1 unmarked" || !s.IsOverdue(l, 0, due) {
		t.Errorf("changed, it has %s at %v", got, s.Times)
	}
}
