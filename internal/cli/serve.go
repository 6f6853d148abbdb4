package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"fulcrum/internal/analysis/study"
	"fulcrum/internal/classroom"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/guest"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/store/archive"
	"fulcrum/model"
	"fulcrum/model/class"
)

const joinCodeVariable = "FULCRUM_JOIN_CODE"

type serveFlags struct {
	*screenFlags
	listen              string
	headless            bool
	plot                []string
	share               []string
	lessons             []string
	resume              string
	showAnswers         bool
	students, name, due string
}

func (a *app) serveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "serve [SOURCE]",
		Short: "Hold a class over SSH",
		Long: `Give each student an explorer of their own on your data. They need only ssh.
They can follow your screen, and each add a point to a class plot.

With --lesson, students give their name and start in the lesson. You watch their
answers in the roster, and ` + "`fulcrum marks`" + ` prints them. They get hints and right
answers once you close joining there, so that nobody can look under one name and
answer under another. Under --headless they wait, unless you resume a class
that you had closed.

For credit, give --students. Each student then has one personal code, which is
the only way in, and gets hints and right answers at once.

A class is kept as it goes, so --resume-class carries on after a crash or on
another day. It keeps the data that students started on. Add --show-answers to
go over a marked class: students then see how they did, and no mark can change.

Of a file, students get only the columns in use, and not its labels, unless
--share names more. They never get deleted rows or your history of edits. You
are asked before any other column that comes into use is shared.

The join code is the SSH password. It is random, unless ` + joinCodeVariable + `
holds one of at least six characters. Only this computer can connect, unless
--listen says otherwise.`,
		Example: `  fulcrum serve
  fulcrum serve data.csv --listen :2222
  fulcrum serve data.csv --share all
  fulcrum serve --lesson plot-first --lesson mine.toml
  fulcrum serve --headless --lesson mine.toml --students list.csv --name hw1
  fulcrum serve --resume-class
  fulcrum serve --headless --class-plot "shoe size,height"`,
	}
	flags := &serveFlags{screenFlags: addScreenFlags(command)}
	command.Flags().StringVar(&flags.listen, "listen", "127.0.0.1:2222",
		"the `address` to listen on; :2222 lets other computers in")
	command.Flags().BoolVar(&flags.headless, "headless", false, "run without the teacher's screen, until interrupted")
	command.Flags().StringSliceVar(&flags.plot, "class-plot", nil,
		"start a class plot of two `measurements`, such as \"shoe size,height (in) 55 to 80\"")
	command.Flags().StringSliceVar(&flags.share, "share", nil,
		"give students these `columns` too, besides those in use; or all")
	command.Flags().StringArrayVar(&flags.lessons, "lesson", nil,
		"set this `lesson`, built in or a file; repeat it for more")
	completeWith(command, "lesson", lesson.Names(), cobra.ShellCompDirectiveDefault)
	command.Flags().BoolVar(&flags.showAnswers, "show-answers", false,
		"give hints and right answers at once: for practice, or to go over a resumed class")
	command.Flags().StringVar(&flags.students, "students", "",
		"let in only those in this `file`: a Canvas or Moodle export as CSV, or a name on each line")
	command.Flags().StringVar(&flags.due, "due", "",
		"mark answers as overdue after this `time`, such as \"2027-03-09 17:00\"")
	command.Flags().StringVar(&flags.name, "name", "", "call the class by this `name`")
	command.Flags().StringVar(&flags.resume, "resume-class", "",
		"carry on the latest class, or with =NAME or =ID that `class`")
	command.Flags().Lookup("resume-class").NoOptDefVal = archive.Latest
	command.RunE = func(command *cobra.Command, args []string) error {
		config, err := a.describeClass(command, flags)
		if err != nil {
			return err
		}
		teacher, err := a.configureTeacher(command.Context(), args, flags)
		if err != nil {
			return err
		}
		config.Data, config.Store, config.Predict = teacher.Data, teacher.Store, teacher.Predict
		config.Share, err = sharedColumns(teacher.Data.Source(), flags.share)
		if err != nil {
			return err
		}
		if flags.headless {
			return a.serveHeadless(command.Context(), config)
		}
		return a.teach(command.Context(), config, teacher)
	}
	return command
}

// describeClass checks the flags and the join code.
func (a *app) describeClass(command *cobra.Command, flags *serveFlags) (classroom.Config, error) {
	config := classroom.Config{
		Listen: flags.listen, JoinCode: a.getenv(joinCodeVariable), Headless: flags.headless,
		Seed: freshSeed, Level: flags.confidence, ASCII: a.ascii, Resume: flags.resume, ShowAnswers: flags.showAnswers,
		ReadLesson: func(ctx context.Context, name string) (*lesson.Lesson,
			error) {
			return readPlayable(ctx, expand(name))
		},
	}
	if command.Flags().Changed("seed") {
		config.Seed = func() uint64 { return flags.seed }
	}
	if _, port, err := net.SplitHostPort(flags.listen); err != nil || port == "" {
		return config, usagef("--listen takes an address and a port, such as 127.0.0.1:2222, " +
			"or :2222 for every address")
	}
	if err := classroom.CheckJoinCode(config.JoinCode); err != nil && config.JoinCode != "" {
		return config, usagef("%s: %w", joinCodeVariable, err)
	}
	if command.Flags().Changed("class-plot") {
		if len(flags.plot) != 2 {
			return config, usagef(`--class-plot takes two names, such as "shoe size,height"`)
		}
		if _, err := class.ParseMeasurements(flags.plot[0], flags.plot[1]); err != nil {
			return config, inFlag("class-plot", err)
		}
		config.Plot = (*[2]string)(flags.plot)
	}
	if flags.headless && flags.present {
		return config, usagef("--present is for the teacher's screen, and does not go with --headless")
	}
	if !flags.headless && !a.hasScreen() {
		return config, usagef("there is no terminal for the teacher's screen; --headless runs without one")
	}
	if err := describeHomework(command, flags, &config); err != nil {
		return config, err
	}
	for _, name := range flags.lessons {
		l, err := readPlayable(command.Context(), name)
		if err != nil {
			return config, err
		}
		config.Lessons = append(config.Lessons, l)
	}
	return config, nil
}

// describeHomework reads the class's name, due time and list.
func describeHomework(command *cobra.Command, flags *serveFlags, config *classroom.Config) error {
	if err := archive.CheckName(flags.name); err != nil && command.Flags().Changed("name") {
		return inFlag("name", err)
	}
	if config.Name = flags.name; config.Resume == archive.Latest {
		config.Resume = cmp.Or(flags.name, config.Resume)
	}
	if command.Flags().Changed("due") {
		if config.Due = parseDue(flags.due); config.Due.IsZero() {
			return usagef(`--due takes a day or a time, such as 2027-03-09 or "2027-03-09 17:00"`)
		} else if config.Resume == "" && config.Due.Before(time.Now()) {
			return usagef("--due %s has already passed", flags.due)
		}
	}
	if !command.Flags().Changed("students") {
		return nil
	}
	text, err := readAtMost(flags.students, marks.MaxListBytes+1)
	if err != nil {
		return err
	}
	if config.Students, err = marks.ReadList(text); err != nil {
		return fmt.Errorf("%s: %w", flags.students, err)
	}
	return nil
}

// parseDue takes a time as local unless it has a zone, and a day as its last second. It gives zero for anything else.
func parseDue(text string) time.Time {
	text = strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, ending := range []string{"", ":00", "T23:59:59"} {
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05"} {
			if due, err := time.ParseInLocation(layout, text+ending, time.Local); err == nil {
				return due
			}
		}
	}
	return time.Time{}
}

// askAboutClusters is for a class with no teacher's screen, which would ask; nil if there is nothing to ask.
func askAboutClusters(config classroom.Config) error {
	data := config.Data.Settled()
	found := study.New(data).Diagnose().Clusters
	if config.Resume != "" || found == nil || slices.Contains(guest.Columns(data, config.Share), found.Column) {
		return nil
	}
	name := format.Name(data.Column(found.Column).Name)
	return usagef("the rows come in clusters by %s, and without that column students' intervals are too narrow; "+
		"add --share %q to give it to them, or --cluster none to take the rows as independent", name, name)
}

// sharedColumns finds the columns that --share names. A column that is named "all" is only itself.
func sharedColumns(source *dataset.Source, names []string) ([]int, error) {
	var columns []int
	for _, name := range names {
		column, err := source.Table.Find(name)
		switch {
		case err == nil:
			columns = append(columns, column)
		case strings.EqualFold(name, "all"):
			columns = append(columns, guest.EveryColumn(source)...)
		default:
			return nil, inFlag("share", err)
		}
	}
	return columns, nil
}

// configureTeacher reads the data before the class opens, since students start on them.
func (a *app) configureTeacher(ctx context.Context, args []string, flags *serveFlags) (model.Config, error) {
	source := a.source(args)
	if len(args) == 0 && flags.headless {
		source = "" // a service's standard input may be a pipe that never ends
	}
	config, err := a.configure(ctx, source, flags.screenFlags)
	if err == nil && config.Data == nil {
		config.Data, err = config.Load(ctx, dataset.Request{})
	}
	config.Limits.People = classroom.MaxPeople
	return config, err
}

func (a *app) serveHeadless(ctx context.Context, config classroom.Config) error {
	if err := askAboutClusters(config); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var reporting sync.Mutex
	config.Report = func(fault error) {
		reporting.Lock()
		defer reporting.Unlock()
		a.reportFault(fault)
	}
	server, err := classroom.Start(config)
	if err != nil {
		return err
	}
	lines := server.Invitation()
	if config.Plot != nil {
		lines = append(lines, "The class plot is kept as points arrive; `fulcrum --resume` opens it.")
	}
	err = a.print(append(lines, "Ctrl-C ends the class.")...)
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}

// teach holds faults back until the teacher's screen is down.
func (a *app) teach(ctx context.Context, config classroom.Config, teacher model.Config) error {
	const maxFaults = 3
	faults := make(chan error, maxFaults)
	config.Report = func(fault error) {
		select {
		case faults <- fault:
		default:
		}
	}
	server, err := classroom.Start(config)
	if err != nil {
		return err
	}
	teacher.Room = server.Teacher()
	err = a.explore(ctx, teacher)
	err = errors.Join(err, server.Close())
	for len(faults) > 0 {
		a.reportFault(<-faults)
	}
	return err
}

func (a *app) reportFault(fault error) {
	for line := range strings.Lines(fault.Error()) {
		a.notice(strings.TrimSpace(line))
	}
}
