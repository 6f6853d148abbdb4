package document

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func dumpJSON(text string) string {
	return dump(OpenJSON(context.Background(), strings.NewReader(text)))
}

func TestJSONShapes(t *testing.T) {
	const lists, beside = " without " + omittedLists, " without " + omittedBeside
	for text, want := range map[string]string{
		`[{"x":1.50,"y":20},{"y":-3e1,"x":"4"}]`:                       "x,y: 1.50,20|'4',-3e1",
		"{\"x\":1,\"z\":[{\"a\":1}]}\n{\"x\":2,\" y \":3}\n":           "x, y : 1|2,3" + lists,
		`{"x":1,"y":2} {"x":3,"y":4}`:                                  "x,y: 1,2|3,4",
		`{"x":1,"y":2,"tags":["a"]}`:                                   "x,y: 1,2" + lists,
		`[{"x":1}][{"x":2}]`:                                           "x: 1|2",
		`{"n":3,"a":{"data":[{"x":1},{"x":2}]},"more":[{"q":1}]}`:      "x: 1|2" + beside,
		`[["x","y"],[1,2],[null,null],[3,4]]`:                          "'x','y'|1,2|'NA'|3,4",
		"[1,2]\n[3,4]":                                                 "1,2|3,4",
		`[{"p":{"x":1},"y":null},{},{"y":true}]`:                       "p.x,y: 1||,'true'",
		`[{"x":NaN,"y":Infinity,"z":-Infinity,"s":"NaN \u00e9\""}]`:    `x,y,z,s: ,'Infinity','-Infinity','NaN é"'`,
		`[{"id":12345678901234567891,"x":1e999}]`:                      "id,x: 12345678901234567891,'1e999'",
		`{"x":[1,2,NaN],"y":["a",null,"c"]}`:                           "x,y: 1,'a'|2|,'c'",
		`{"title":"t","day":{"x":[1,2],"y":[3,4]}}`:                    "day.x,day.y: 1,3|2,4" + beside,
		`{"x":{"0":1,"1":2},"y":{"0":3,"1":null}}`:                     "x,y: 1,3|2",
		`{"x":{"3":1,"7":2},"y":{"3":3,"7":4}}`:                        ",x,y: 3,1,3|7,2,4",
		`{"0":{"x":1,"y":3},"1":{"y":4,"x":2}}`:                        "x,y: 1,3|2,4",
		`{"2020-01-01":{"x":1,"y":3},"2020-01-02":{"x":2}}`:            ",x,y: '2020-01-01',1,3|'2020-01-02',2",
		`{"x":{"a":1,"b":2},"g":{"a":"u","b":"v"}}`:                    ",x,g: 'a',1,'u'|'b',2,'v'",
		`{"a":{"x":1,"g":"u"},"b":{"x":2,"g":"v"}}`:                    ",x,g: 'a',1,'u'|'b',2,'v'",
		`{"columns":["x","y"],"index":[0,1],"data":[[1,3],[2,4]]}`:     "x,y: 1,3|2,4",
		`{"data":[[[1],3],[2]],"columns":["x","y"],"index":["a","b"]}`: ",x,y: 'a',,3|'b',2" + lists,
		`{"schema":{"fields":[{"name":"x"}]},"data":[{"x":1}]}`:        "x: 1" + beside,
	} {
		expect(t, text, dumpJSON(text), want)
	}
}

func TestJSONRefusals(t *testing.T) {
	wide := "[[0" + strings.Repeat(",0", maxColumns) + "]]"
	for _, c := range [][2]string{
		{"[{\"x\":1},\n{\"x\":2}\n{\"x\":3}]", `line 3: expected a comma or ], but found "{"`},
		{"[{\"x\":1},\n]", "line 2: remove the comma before ]"},
		{"[{\"x\":1,\n'y':2}]", `line 2: expected a name in double quotes, but found "'y'"`},
		{`[{"x":None}]`, `line 1: expected a number, text in double quotes, true, false or null, but found "None"`},
		{`[{"x":01}]`, `found "01"`},
		{`[{"x" 1}]`, "expected a colon"},
		{"[{\"x\":\"a\n\"}]", "line 1: a quote is not closed"},
		{`[{"x":"C:\data"}]`, "backslash"},
		{`[{"x":1},{"x":2`, "the JSON is cut short in record 2"},
		{`{"data":[{"x":1},{"x":"a`, "the JSON is cut short in record 2"},
		{`[{"x":1},2]`, "JSON record 2: expected records"},
		{`{"data":[{"x":1}]} {"x":2}`, "expected records"},
		{`[]`, "there is no table"},
		{`{"data":[]}`, "there is no table"},
		{"```json\n[{\"x\": 1}]\n```", "code fence"},
		{`{"x":[1,2,3],"y":[1,2]}`, `"x" has 3 values and "y" has 2`},
		{`{"a":{"x":1,"y":2},"b":{"x":3,"y":4}}`, `orient="records"`},
		{`{"x":{"0":1,"1":2},"y":{"1":3,"0":4}}`, "the same rows"},
		{`{"columns":["x"],"data":[[1],[2,3]]}`, "record 2: it has more values"},
		{strings.Repeat(`{"a":`, 33) + "1", "32 deep"},
		{"[" + strings.Repeat("[", 33), "32 deep"},
		{`[{"x":"` + strings.Repeat("a", maxJSONRecord) + `"}]`, "1 MiB"},
		{`[{"` + strings.Repeat("a", maxPrefix) + `":{"x":1}}]`, "4 KiB"},
		{wide, "16,384 columns"},
	} {
		if got := dumpJSON(c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%.80s: got %.200s, want %s", c[0], got, c[1])
		}
	}
}

// endless is its start and then its text for ever, and notes how far it has been read.
type endless struct {
	start, text string
	read        int
}

func (e *endless) ReadAt(buffer []byte, offset int64) (int, error) {
	for i := range buffer {
		if at := int(offset) + i; at < len(e.start) {
			buffer[i] = e.start[at]
		} else {
			buffer[i] = e.text[(at-len(e.start))%len(e.text)]
		}
	}
	e.read = max(e.read, int(offset)+len(buffer))
	return len(buffer), nil
}

func TestEarlyMistakeEndsAnEndlessPipe(t *testing.T) {
	for _, start := range []string{`{"x":oops}`, "{\"x\":1}\n{\"x\":oops}\n"} {
		pipe := &endless{start: start, text: "{\"x\":1}\n"}
		if got := dump(OpenJSON(t.Context(), pipe)); !strings.Contains(got, `"oops"`) || pipe.read > 8*jsonHeadBytes {
			t.Errorf("after %d bytes: %s", pipe.read, got)
		}
	}
}

func TestIsJSON(t *testing.T) {
	for text, want := range map[string]bool{
		` [ {"x":1}]`: true, `{"x":1}`: true, "[NaN, 1]": true, "// c\n[{\"x\":1}]": true,
		"[mm],[kg]\n1,2": false, "x,y": false, "": false, "# c\n[1],[2]": false,
	} {
		if IsJSON([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

// Each text spans several blocks. One that is read as a whole gives the rows that are expected of it.
func TestRecordsInBlocksAreReadAsAWholeTextIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []string{`{}`, `{"y":"}\n{","x":null}`, `{"x":1,"x":null,"p":{"q":"\u00e9"}}`, `{"late":true,"x":NaN}`,
		`{"x":[1],"y":2,"z":3}`, "{ \"x\" : -1e3,\n\"y\":{\"a\":0}}", `{"x":1,"l":[{"a":1},{"a":2}]}`}
	for _, form := range [][3]string{{"", "\n", ""}, {"", "\r\n\r\n", "\n"}, {"[", ",", "]"},
		{" [\n", " ,\n  ", "\n]\n"}} {
		records := make([]string, 30_000)
		for i := range records {
			if records[i] = fmt.Sprintf(`{"x":%d,"y":"a%d","z":0.5}`, i, i%7); i > 20_000 && random.IntN(9) == 0 {
				records[i] = odd[random.IntN(len(odd))]
			}
		}
		text := form[0] + strings.Join(records, form[1]) + form[2]
		var want [][]Cell
		whole, err := parseJSON(t.Context(), text, func(row Row) error {
			want = append(want, append(slices.Clone(row.Cells), make([]Cell, 9)...))
			return nil
		})
		got, _ := OpenJSON(t.Context(), strings.NewReader(text)).Read(nil)
		if err != nil || len(got.Blocks) < 3 || !slices.Equal(got.Names, whole.names) ||
			!slices.Equal(got.Omitted, whole.omitted) {
			t.Fatalf("%q: %d blocks of %q; %v", form, len(got.Blocks), got.Names, err)
		}
		checkCursors(t, got, want)
		expect(t, "cut short", dumpJSON(text[:strings.LastIndex(text, "}")]), "the JSON is cut short in record 30000")
	}
}

func TestACutWithinARecordDoesNoHarm(t *testing.T) {
	record := `{"x":1,"l":[` + strings.Repeat(`{"x":2},`, 500) + `{"x":2}]}`
	expect(t, "nested", dumpJSON("["+strings.Repeat(record+",", 199)+record+"]"),
		"x: "+strings.Repeat("1|", 199)+"1 without "+omittedLists)
}

func TestANewNameInEachRecordIsRefusedBeforeAnyRowIsMade(t *testing.T) {
	for _, c := range []struct {
		records int
		record  string
		want    error
	}{
		{5000, `{"k%d":1}`, errJSONNames}, {20_000, `{"x":1,"k%d":1}`, errJSONNames},
		{20_000, `{"x":1,"y":2,"k%d":1}`, errManyCells},
	} {
		records := make([]string, c.records)
		for i := range records {
			records[i] = fmt.Sprintf(c.record, i)
		}
		for _, text := range []string{strings.Join(records, "\n"), `{"data":[` + strings.Join(records, ",") + "]}"} {
			noRow := func(Row) error { return errors.New("a row") }
			if _, err := OpenJSON(t.Context(), strings.NewReader(text)).Read(noRow); !errors.Is(err, c.want) {
				t.Errorf("%.30s: %v", text, err)
			}
		}
	}
}
