package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load/disk"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/model"
)

func (a *app) lessonCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lesson [NAME|FILE]",
		Short: "Take a lesson, or check one that you wrote",
		Example: `  fulcrum lesson --list
  fulcrum lesson tour --autoplay
  fulcrum lesson your-data --data survey.csv
  fulcrum lesson influence --source > mine.toml
  fulcrum lesson --check mine.toml`,
	}
	var list, check, autoplay, source bool
	var data string
	f := command.Flags()
	f.BoolVar(&list, "list", false, "list the built-in lessons")
	f.BoolVar(&check, "check", false, "replay each step's solution; with no lesson named, those of every built-in one")
	f.BoolVar(&autoplay, "autoplay", false, "play by itself until a key is pressed")
	f.BoolVar(&source, "source", false, "print a built-in lesson's file, to start your own from")
	f.StringVar(&data, "data", "", "your own data: a `file` or a sample")
	flags := addScreenFlags(command)
	command.Args = atMostOne("lesson")
	command.ValidArgsFunction = cobra.FixedCompletions(lesson.Names(), cobra.ShellCompDirectiveDefault)

	command.RunE = func(command *cobra.Command, args []string) error {
		for _, mode := range []string{"list", "check", "source"} {
			if err := refuseOthers(command, mode); err != nil && f.Changed(mode) {
				return err
			}
		}
		switch {
		case list && len(args) > 0:
			return usagef("--list takes no lesson")
		case list || len(args) == 0 && !check && !source && !a.hasScreen():
			return a.listLessons()
		case check:
			return a.checkLessons(command.Context(), args)
		case (source || autoplay) && len(args) == 0:
			return usagef("name a lesson")
		case source:
			text, found := lesson.Source(args[0])
			if !found {
				return noLesson(args[0])
			}
			_, err := a.stdout.Write(text)
			return err
		}
		if data == "" && !flags.resume {
			if err := refuseDataFlags(command); err != nil {
				return err
			}
		}
		var chosen *lesson.Lesson
		if len(args) > 0 {
			var err error
			chosen, err = readPlayable(command.Context(), args[0])
			if err != nil {
				return err
			}
		}
		if !a.hasScreen() {
			return errors.New("a lesson needs a terminal; --check plays it without one")
		}
		config, err := a.configure(command.Context(), data, flags)
		if err != nil {
			return err
		}
		config.Lesson, config.Autoplay, config.ListLessons = chosen, autoplay, chosen == nil
		return a.explore(command.Context(), config)
	}
	return command
}

// refuseDataFlags refuses the flags that describe the user's data, when a lesson is given none.
func refuseDataFlags(command *cobra.Command) error {
	for _, group := range flagGroups(command) {
		for _, name := range group.names {
			if group.briefIn != nil && name != "level" && command.Flags().Changed(name) {
				return usagef("%s goes with --data, since a lesson sets up its own data", spellFlag(name))
			}
		}
	}
	return nil
}

func noLesson(name string) error {
	return fmt.Errorf("%s: no such file or lesson (`fulcrum lesson --list` lists the lessons)", name)
}

// readLesson reads a file, with the data files that it names, or else a built-in lesson.
func readLesson(ctx context.Context, name string) (*lesson.Lesson, error) {
	text, isBuiltIn := lesson.Source(name)
	if info, err := os.Stat(name); err == nil && (!info.IsDir() || !isBuiltIn) {
		text, err = readAtMost(name, lesson.MaxBytes+1)
		if err != nil {
			return nil, err
		}
		isBuiltIn = false
	} else if !isBuiltIn && errors.Is(err, fs.ErrNotExist) {
		return nil, noLesson(name)
	} else if !isBuiltIn {
		return nil, err
	}
	l, err := lesson.Parse(name, text)
	if err != nil || isBuiltIn {
		return l, err
	}
	l.Name = lesson.FilePrefix + l.Name
	return l, l.ReadFiles(func(file string, request dataset.Request) (*dataset.Dataset, error) {
		path := filepath.Join(filepath.Dir(name), file)
		if info, err := os.Lstat(path); err != nil {
			return nil, fmt.Errorf("there is no file %s beside the lesson", file)
		} else if !info.Mode().IsRegular() { // a link could lead anywhere
			return nil, fmt.Errorf("%s must be an ordinary file, and not a link or a folder", file)
		}
		return disk.Open(ctx, path, request)
	})
}

// readPlayable reads a lesson and, if it is a file, plays it through unseen to find its mistakes.
func readPlayable(ctx context.Context, name string) (*lesson.Lesson, error) {
	l, err := readLesson(ctx, name)
	if err == nil && l.Name != l.ShortName() {
		_, err = model.CheckLesson(l, false)
	}
	return l, err
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

func (a *app) listLessons() error {
	all, err := lesson.BuiltIn()
	if err != nil {
		return err
	}
	var lines []string
	for _, l := range all {
		lines = append(lines, fmt.Sprintf("%-14s %s", l.Name, l.Title))
	}
	return a.print(lines...)
}

func (a *app) checkLessons(ctx context.Context, names []string) error {
	if len(names) == 0 {
		names = lesson.Names()
	}
	for _, name := range names {
		l, err := readLesson(ctx, name)
		if err != nil {
			return err
		}
		numbers, err := model.CheckLesson(l, true)
		if err != nil {
			return err
		}
		goals := 0
		for _, step := range l.Steps {
			if step.Goal != nil {
				goals++
			}
		}
		lines := []string{fmt.Sprintf("ok %s: %s, %s",
			name, format.Plural(len(l.Steps), "step"), format.Plural(goals, "goal"))}
		if l.Name != l.ShortName() {
			lines = append(lines, answerKey(l, numbers)...)
		}
		if err := a.print(lines...); err != nil {
			return err
		}
	}
	return nil
}

// answerKey lets an author see that each question has the answer that they meant.
func answerKey(l *lesson.Lesson, numbers map[int]string) (lines []string) {
	for i, s := range l.Steps {
		var key string
		switch {
		case s.Answer > 0:
			key = s.Spell(lesson.Letters[s.Answer-1])
		case s.Choices != nil:
			key = "no choice is marked right; answer counts from 1"
		case s.Number == "":
			continue
		case numbers[i] == format.None:
			key = "no value until the user changes something"
		case s.Sample > 0 || s.Data == lesson.Mine:
			key = fmt.Sprintf("each user's own, such as %s, to within %s", numbers[i], format.Datum(*s.Tolerance))
		default:
			key = fmt.Sprintf("%s, to within %s", numbers[i], format.Datum(*s.Tolerance))
		}
		lines = append(lines, fmt.Sprintf("  step %d: %s", i+1, key))
	}
	return lines
}
