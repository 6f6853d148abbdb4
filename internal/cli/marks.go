package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/store/archive"
	"fulcrum/internal/store/workspace"
)

func (a *app) marksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "marks [CLASS]",
		Short: "Print a class's answers, one row for each student",
		Long: `Print what each student answered in the latest class, or in an earlier one,
as CSV. It works while the class is being served.`,
		Example: `  fulcrum marks -o marks.csv
  fulcrum marks --list
  fulcrum marks 2026-03-02-140000 --json
  fulcrum marks --delete 2026-03-02-140000`,
		Args: atMostOne("class"),
	}
	var list, remove bool
	command.Flags().BoolVar(&list, "list", false, "list the classes that are kept")
	command.Flags().BoolVar(&remove, "delete", false,
		"delete the class that is named, with its students' names and work")
	output := addOutputFlags(command, ".csv", ".json")
	command.Flags().Lookup("json").Usage = "write JSON, with the questions"
	command.RunE = func(command *cobra.Command, args []string) error {
		err := output.check()
		if list {
			err = refuseOthers(command, "list")
		} else if remove {
			err = refuseOthers(command, "delete")
		}
		store := workspace.New(a.getenv)
		switch {
		case err != nil:
			return err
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
			a.notice(fmt.Sprintf("this is class %s, the latest of %d; --list lists them", folder.ID, len(ids)))
		}
		return output.write(a.stdout, &dataset.Source{}, func(w io.Writer) error {
			if output.ending == ".json" {
				return class.WriteJSON(w)
			}
			if output.path != "" { // without it, Excel misreads names that are not ASCII
				if _, err := io.WriteString(w, "\ufeff"); err != nil {
					return err
				}
			}
			return class.WriteCSV(w)
		})
	}
	return command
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
	return strings.TrimSpace(fmt.Sprintf("%-13s %s",
		format.Plural(len(class.Students), "student"), strings.Join(names, ", ")))
}
