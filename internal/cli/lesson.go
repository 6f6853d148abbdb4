package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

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
	command.ValidArgsFunction = cobra.FixedCompletions(lesson.Names(), cobra.ShellCompDirectiveDefault)

	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case list || len(args) == 0 && !check && !source && !a.hasScreen():
			return a.listLessons()
		case check:
			return a.checkLessons(args)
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
		var chosen *lesson.Lesson
		if len(args) > 0 {
			var err error
			if chosen, err = readLesson(args[0], false); err != nil {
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

func noLesson(name string) error {
	return fmt.Errorf("%s: no such file or lesson (`fulcrum lesson --list` lists the lessons)", name)
}

// readLesson reads a file, or else a built-in lesson, and plays it through unseen to find its mistakes.
func readLesson(name string, goals bool) (*lesson.Lesson, error) {
	text, isBuiltIn := lesson.Source(name)
	if info, err := os.Stat(name); err == nil && (!info.IsDir() || !isBuiltIn) {
		if text, err = readAtMost(name, lesson.MaxBytes+1); err != nil {
			return nil, err
		}
		isBuiltIn = false
	} else if !isBuiltIn && errors.Is(err, fs.ErrNotExist) {
		return nil, noLesson(name)
	} else if !isBuiltIn {
		return nil, err
	}
	l, err := lesson.Parse(name, text)
	if err != nil || isBuiltIn && !goals {
		return l, err
	}
	if !isBuiltIn {
		l.Name = "file:" + l.Name // its progress is not a built-in lesson's
	}
	return l, model.CheckLesson(l, goals)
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

func (a *app) checkLessons(names []string) error {
	if len(names) == 0 {
		names = lesson.Names()
	}
	for _, name := range names {
		l, err := readLesson(name, true)
		if err != nil {
			return err
		}
		goals := 0
		for _, step := range l.Steps {
			if step.Goal != nil {
				goals++
			}
		}
		if err := a.print(fmt.Sprintf("ok %s: %s, %s", name, format.Plural(len(l.Steps), "step"), format.Plural(goals, "goal"))); err != nil {
			return err
		}
	}
	return nil
}
