package archive

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"fulcrum/internal/lesson"
)

// pointsFile is only ever added to, so that answers can be marked while another program serves the class.
const pointsFile = "points.jsonl"

type storedMark struct {
	Student  int    `json:"student"`
	Question string `json:"question"`
	lesson.Mark
}

// AddMark stores the points for a written answer, in place of any earlier ones.
func (f *Folder) AddMark(student int, question string, mark lesson.Mark) error {
	line, err := json.Marshal(storedMark{student, question, mark})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(f.path, pointsFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append([]byte("\n"), line...)) // the break comes first, to end a line that a crash cut short
	return errors.Join(err, file.Sync(), file.Close())
}

// ReadMarks gives the latest points by student and question.
func (f *Folder) ReadMarks() (map[int]map[string]lesson.Mark, error) {
	content, err := os.ReadFile(filepath.Join(f.path, pointsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	all := map[int]map[string]lesson.Mark{}
	for line := range bytes.Lines(content) {
		var m storedMark
		if json.Unmarshal(line, &m) != nil { // its answer stays unmarked
			continue
		}
		if all[m.Student] == nil {
			all[m.Student] = map[string]lesson.Mark{}
		}
		all[m.Student][m.Question] = m.Mark
	}
	return all, err
}

// MarksSize grows with each mark.
func (f *Folder) MarksSize() int64 {
	if info, err := os.Stat(filepath.Join(f.path, pointsFile)); err == nil {
		return info.Size()
	}
	return 0
}
