package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/store/archive"
	"fulcrum/internal/store/workspace"
)

func (a *app) marksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "marks [CLASS]",
		Short: "Print a class's answers, one row for each student",
		Long: `Print what each student answered in the latest class, or in an earlier one,
as CSV. CLASS is its name or its id. All of this works while it is being served.`,
		Example: `  fulcrum marks -o marks.csv
  fulcrum marks --list
  fulcrum marks hw1 --codes -o codes.csv
  fulcrum marks hw1 --mark
  fulcrum marks hw1 --gradebook -o grades.csv
  fulcrum marks 2026-03-02-140000 --json
  fulcrum marks --delete 2026-03-02-140000`,
		Args: atMostOne("class"),
	}
	var list, remove, codes, gradebook, mark, remark bool
	command.Flags().BoolVar(&codes, "codes", false, "print the class list with each student's code, for a mail merge")
	command.Flags().BoolVar(&gradebook, "gradebook", false, "print the class list with points, for Canvas or Moodle")
	command.Flags().BoolVar(&mark, "mark", false, "give points to the written answers that have none")
	command.Flags().BoolVar(&remark, "remark", false, "go through every written answer, to change its points")
	command.Flags().BoolVar(&list, "list", false, "list the classes that are kept")
	command.Flags().BoolVar(&remove, "delete", false,
		"delete the class that is named, with its students' names and work")
	output := addOutputFlags(command, ".csv", ".json")
	command.Flags().Lookup("json").Usage = "write JSON, with the questions"
	command.RunE = func(command *cobra.Command, args []string) error {
		err := output.check()
		for _, mode := range []string{"list", "delete", "mark", "remark"} {
			if command.Flags().Changed(mode) {
				err = refuseOthers(command, mode)
			}
		}
		store := workspace.New(a.getenv)
		switch {
		case err != nil:
			return err
		case codes && gradebook:
			return usagef("choose --codes or --gradebook, not both")
		case (codes || gradebook) && output.ending == ".json":
			return usagef("--codes and --gradebook write only CSV")
		case list && len(args) > 0:
			return usagef("--list takes no class")
		case list:
			return a.listClasses(store)
		case remove && (len(args) == 0 || args[0] == archive.Latest):
			return usagef("name the class to delete; --list lists them")
		}
		folder, err := archive.Find(store, append(args, archive.Latest)[0])
		if err != nil {
			return err
		}
		if remove {
			return folder.Delete()
		}
		class, err := folder.Marks()
		if err != nil {
			return err
		}
		if ids, _ := archive.IDs(store); len(args) == 0 && len(ids) > 1 { // Find has just listed them
			a.notice(fmt.Sprintf("this is class %s, the latest of %d; --list lists them",
				cmp.Or(class.Name, folder.ID), len(ids)))
		}
		switch {
		case mark || remark:
			if err := a.markWritten(folder, class, remark); err != nil {
				return err
			}
			if class, err = folder.Marks(); err != nil {
				return err
			}
			unmarked, _ := class.Outstanding()
			return a.print("", "Written answers still unmarked: "+format.Count(unmarked))
		case (codes || gradebook) && class.Headings == nil:
			return fmt.Errorf("class %s has no list; `fulcrum serve --students FILE` starts one that has", folder.ID)
		case gradebook:
			a.noteOutstanding(class)
		}
		return output.write(a.stdout, &dataset.Source{}, func(w io.Writer) error {
			switch {
			case output.ending == ".json":
				return class.WriteJSON(w)
			case gradebook: // Canvas can miss a first heading that follows a byte order mark
				return class.WriteGradebook(w)
			case output.path == "":
			default: // without the mark, Excel misreads names that are not ASCII
				if _, err := io.WriteString(w, "\ufeff"); err != nil {
					return err
				}
			}
			if !codes {
				return class.WriteCSV(w)
			}
			makePrivate(w)
			secrets, err := folder.Codes()
			if err != nil {
				return err
			}
			return class.WriteCodes(w, secrets)
		})
	}
	return command
}

// makePrivate keeps other users from reading an ordinary file, where there are modes.
func makePrivate(w io.Writer) {
	if isPlainFile(w) {
		_ = w.(*os.File).Chmod(0o600)
	}
}

func (a *app) noteOutstanding(class *marks.Class) {
	unmarked, overdue := class.Outstanding()
	if unmarked > 0 {
		a.notice(format.Plural(unmarked, "unmarked answer") + ", counted as 0 until you give points with --mark")
	}
	if overdue > 0 {
		a.notice(format.Plural(overdue, "overdue answer") + ", counted in full; the marks say whose")
	}
}

func (a *app) listClasses(store *workspace.Store) error {
	ids, err := archive.IDs(store)
	if err == nil && len(ids) == 0 {
		a.notice("no class is kept")
	}
	var descriptions []string
	for _, id := range ids {
		descriptions = append(descriptions, describeStored(store, id))
	}
	return errors.Join(err, a.printNamed(len("2006-01-02-150405  "), ids, descriptions))
}

func describeStored(store *workspace.Store, id string) string {
	folder, err := archive.Find(store, id)
	if err != nil {
		return err.Error()
	}
	class, err := folder.Marks()
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, l := range class.Lessons {
		names = append(names, format.Name(l.ShortName()))
	}
	text := fmt.Sprintf("%-13s %s", format.Plural(len(class.Students), "student"), strings.Join(names, ", "))
	if class.Name != "" {
		text = class.Name + ": " + text
	}
	return strings.TrimSpace(text)
}
