package classroom

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	"golang.org/x/time/rate"

	"fulcrum/internal/format"
	"fulcrum/internal/parallel"
	"fulcrum/internal/terminal"
	"fulcrum/internal/terminal/display"
	"fulcrum/model"
	"fulcrum/views"
)

// Why a session ends, other than by the guest's own choice.
var (
	errCommand    = errors.New("this classroom runs no commands: connect with none")
	errNoTerminal = errors.New("this classroom needs a terminal that can draw: connect from one, with ssh -t")
	errIdle       = errors.New("you were idle for too long")
	errEnded      = errors.New("the class has ended")
	errFault      = errors.New("fulcrum met a fault of its own")
)

// hangUpWait is how long a client has to read the last message and hang up.
const hangUpWait = time.Second

// explorer is what the server needs of a [model.Model]. Tests supply their own.
type explorer interface {
	terminal.Model
	Close() error
	Session() *model.Session
	Checkpoint() *model.Session
	ChangedSinceCheckpoint() bool
}

// serveSession runs a session, and says why it ended.
func (s *Server) serveSession(session ssh.Session) {
	c := connectionOf(session.Context())
	sizes := c.request.sizes()
	if !s.addGuest() {
		return
	}
	defer s.guests.Done()

	var code string
	var err error
	switch {
	case session.RawCommand() != "":
		err = errCommand
	case !c.request.hasPty || c.request.pty.Term == "dumb":
		err = errNoTerminal
	default:
		s.logins.remove(c)
		code, err = s.visit(session, sizes)
	}

	defer time.AfterFunc(hangUpWait, func() { c.Close() }).Stop()
	status := 0
	if err != nil {
		wish.Println(session, format.Sentence(err.Error()))
	}
	if err != nil && !errors.Is(err, errEnded) {
		status = 1
	}
	switch {
	case code == "", errors.Is(err, errRemoved):
	case s.room.listed():
		wish.Println(session, "Whenever the class is open, the same code gets your work back.")
	case errors.Is(err, errEnded):
		wish.Printf(session, "If your teacher opens it again, give %s as the password to get your work back.\n", code)
	default:
		wish.Printf(session, "To get your work back while the class lasts, give %s as the password.\n", code)
	}
	_ = session.Exit(status)
	<-c.ctx.Done()
}

// visit runs a student's explorer, and returns their personal code.
func (s *Server) visit(session ssh.Session, sizes <-chan terminal.Size) (code string, err error) {
	c := connectionOf(session.Context())
	ctx, end := context.WithCancelCause(s.ctx)
	defer end(nil)
	defer context.AfterFunc(c.ctx, func() { end(terminal.ErrDisconnected) })()
	v, err := s.register.begin(c.returning, c.address, end)
	if err != nil {
		return "", err
	}
	defer s.register.finish(v)

	who := v.student
	if err := s.room.admits(who); err != nil {
		s.register.expel(who)
		return "", err
	}
	link := terminal.Link{In: session, Out: session, Size: sizeOf(c.request.pty.Window),
		Resized: sizes, MaxPaste: maxPastedBytes}
	err = s.explore(ctx, v, lookOf(session.User(), session.Environ()), link)
	if fault, ok := errors.AsType[*terminal.PanicError](err); ok {
		s.config.Report(fmt.Errorf("a student's explorer failed: %w", fault))
		if work, _ := s.room.earlier(who); work != nil {
			s.room.keepWork(who, work.WithoutPlace()) // which might fail again
		}
		err = errFault // its stack names the server's files
	}
	return who.code, err
}

// explore gives the model no Files and no Store, so it has no way to a file.
func (s *Server) explore(ctx context.Context, v *visit, look display.Look, link terminal.Link) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &terminal.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	if s.config.ASCII {
		look.Glyphs = display.ASCII
	}
	seat := s.room.enter(v.student)
	defer seat.leave()
	work, progress := s.room.earlier(v.student)
	budget := newBudget()
	m := s.newExplorer(parallel.WithBudget(ctx, budget), model.Config{
		Theme: views.NewTheme(look),
		Data:  s.room.startingData(), Earlier: work, Progress: progress, SampleSeed: v.student.seed,
		Seed: s.config.Seed(), Level: s.config.Level, Predict: s.config.Predict,
		Limits: guestLimits(), Room: seat, MaySwing: s.swings.Allow,
	})
	keep := func(work *model.Session) { s.room.keepWork(v.student, work) }
	kept := &checkpointed{explorer: m, keep: keep}
	idle := time.AfterFunc(s.limits.idle, func() { v.end(errIdle) })
	defer idle.Stop()
	err = terminal.Attach(ctx, &throttledModel{
		Model: kept, ctx: ctx, budget: budget,
		touched: func() { idle.Reset(s.limits.idle) },
	}, link)
	kept.stop()
	_ = m.Close() // with no Store there is nothing to fail
	keep(m.Session())
	return err
}

// newBudget is one guest's share of the processor, which their event loop and their jobs all draw on.
func newBudget() parallel.Budget {
	nanoseconds := rate.NewLimiter(rate.Limit(time.Second/workShare), int(workBurst))
	return func(used time.Duration) time.Duration {
		for ; used > workBurst; used -= workBurst { // a limiter refuses more than its burst at once
			nanoseconds.ReserveN(time.Now(), int(workBurst))
		}
		return nanoseconds.ReserveN(time.Now(), int(used)).Delay()
	}
}

// throttledModel holds a model to its share of the time, so that a flood of keys slows only its sender.
type throttledModel struct {
	terminal.Model
	ctx     context.Context
	budget  parallel.Budget
	touched func()
}

func (m *throttledModel) Update(msg tea.Msg) (_ tea.Model, command tea.Cmd) {
	switch msg.(type) {
	case tea.KeyMsg, tea.MouseMsg:
		m.touched()
	}
	defer m.chargeTime(time.Now())
	_, command = m.Model.Update(msg)
	return m, command
}

func (m *throttledModel) Frame() *display.Grid {
	defer m.chargeTime(time.Now())
	return m.Model.Frame()
}

func (m *throttledModel) chargeTime(since time.Time) { sleep(m.ctx, m.budget(time.Since(since))) }
