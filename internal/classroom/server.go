package classroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime/debug"
	"sync"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"fulcrum/internal/data/dataset"
	"fulcrum/internal/format"
	"fulcrum/internal/lesson"
	"fulcrum/internal/lesson/marks"
	"fulcrum/internal/store/archive"
	"fulcrum/internal/store/workspace"
	"fulcrum/model"
	"fulcrum/model/class"
)

// Config describes a class.
type Config struct {
	// Listen is a host and a port.
	Listen string
	// JoinCode must pass [CheckJoinCode]. If it is empty, one is drawn at random.
	JoinCode string
	// Store holds the host key and the class, and the class plot as work if the class is Headless.
	Store *workspace.Store
	// Headless says that no explorer will take the teacher's seat.
	Headless bool
	// Plot, if set, names the x and y of a class plot to start with.
	Plot *[2]string
	// Lessons are set from the start. ReadLesson reads one that the teacher names later.
	Lessons    []*lesson.Lesson
	ReadLesson func(ctx context.Context, name string) (*lesson.Lesson, error)
	// ShowAnswers gives students hints and right answers even while joining is open.
	// A class that is resumed with it, and was last held without, is being gone over: its marks are closed.
	ShowAnswers bool
	// Resume is the id of a stored class to carry on, or [archive.Latest]; "" for a new class.
	Resume string
	// Students, if set, are the only ones who can come in. Name and Due, if set, replace a resumed class's.
	Students *marks.List
	Name     string
	Due      time.Time
	// Report is told of faults, from any goroutine.
	Report func(error)

	// Data are the teacher's. Students start on the columns that are in use, and those in Share.
	Data  *dataset.Dataset
	Share []int

	// Each student starts with these.
	Seed    func() uint64
	Level   float64
	Predict func(dataset.Snapshot) []float64
	ASCII   bool
}

// Server is a class in progress.
type Server struct {
	config      Config
	limits      limits
	newExplorer func(context.Context, model.Config) explorer

	ctx       context.Context
	end       context.CancelCauseFunc
	listener  net.Listener
	ssh       *ssh.Server
	logins    pendingLogins
	throttle  loginThrottle
	swings    *rate.Limiter
	register  register
	room      *room
	keeper    *workspace.Keeper
	folder    *archive.Folder // nil until there is a student
	marksSize int64           // of the points that have been taken in
	workers   sync.WaitGroup

	mu     sync.Mutex // orders adding a guest with waiting for them all
	guests sync.WaitGroup
}

// Start opens a class. Call Close to end it.
func Start(config Config) (*Server, error) {
	// A class holds little and makes much garbage, so at the usual setting the
	// collector takes a quarter of the time.
	debug.SetGCPercent(300)
	return start(config, usualLimits(), func(ctx context.Context, c model.Config) explorer { return model.New(ctx, c) })
}

func start(config Config, limits limits, newExplorer func(context.Context, model.Config) explorer) (_ *Server,
	err error) {
	if rows := config.Data.Source().Table.Rows; rows > class.MaxRows {
		return nil, fmt.Errorf("%s has %s, and a classroom takes at most %s",
			config.Data.Source().Name, format.Plural(rows, "row"), format.Count(class.MaxRows))
	}
	folder, err := config.Store.Dir()
	if err != nil {
		return nil, err
	}
	key, err := hostKey(folder)
	if err != nil {
		return nil, err
	}
	s := &Server{
		config: config, limits: limits, newExplorer: newExplorer,
		logins: pendingLogins{limits: limits}, throttle: loginThrottle{step: limits.guessStep}, register: register{
			limits: limits, known: map[codeKey]*student{},
		},
		keeper: config.Store.Keeper(), swings: rate.NewLimiter(swingRate, swingRate),
	}
	defer func() {
		if err != nil {
			s.folder.Release()
		}
	}()
	if err := s.makeRoom(); err != nil {
		return nil, err
	}
	s.ssh, err = s.newSSH(key)
	if err != nil {
		return nil, err
	}
	s.listener, err = net.Listen("tcp", config.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w; --listen chooses another address or port", err)
	}
	if s.room.listed() { // its codes must be on disk before they can be handed out
		if err := s.keepClass(); err != nil {
			return nil, errors.Join(err, s.listener.Close())
		}
	}
	at := s.Addr()
	s.room.invitation = newInvitation(at, ownAddresses(), s.room.invitation.code, key.PublicKey())

	s.ctx, s.end = context.WithCancelCause(context.Background())
	s.workers.Go(func() { s.room.wakeSeats(s.ctx) })
	s.workers.Go(func() {
		if err := s.ssh.Serve(s.listener); s.ctx.Err() == nil {
			config.Report(fmt.Errorf("no more students can join: %w", err))
		}
	})
	if config.Headless {
		s.workers.Go(func() { s.keepAsItChanges(s.room.teacher.changed, nil, s.keepPlot) })
	}
	s.workers.Go(func() {
		s.keepAsItChanges(s.room.anyUnkept, time.Tick(marksPause),
			func() error { return errors.Join(s.keepClass(), s.takeInMarks()) })
	})
	return s, nil
}

// makeRoom makes the room. For a resumed class it restores the students, lessons and plot.
func (s *Server) makeRoom() (err error) {
	config := s.config
	s.room = newRoom(invitation{code: cmp.Or(config.JoinCode, newCode(joinCodeLength))}, !config.Headless)
	s.room.showsAnswers = config.ShowAnswers
	s.room.readLesson, s.room.expel, s.register.forget = config.ReadLesson, s.register.expel, s.room.forget
	s.room.teacher.SetOpening(class.Opening{Data: config.Data.Settled(), Extra: config.Share})
	if config.Resume != "" {
		if err := s.resume(); err != nil {
			return err
		}
	}
	namesake, _ := archive.Find(config.Store, config.Name) // nil if the name is free
	if namesake != nil && (s.folder == nil || namesake.ID != s.folder.ID) {
		return fmt.Errorf("there is already a class named %s: --resume-class carries it on, with the same codes",
			config.Name)
	}
	s.room.name, s.room.due = cmp.Or(config.Name, s.room.name), cmp.Or(config.Due, s.room.due)
	if config.Students != nil {
		if err := s.enrol(config.Students); err != nil {
			return err
		}
	}
	for _, l := range config.Lessons {
		if err := s.room.teacher.SetLesson(l); err != nil {
			return err
		}
	}
	if config.Plot != nil && s.room.plot == nil {
		s.room.plot, err = newClassPlot(config.Plot[0], config.Plot[1])
	}
	return err
}

// newSSH has no handler for subsystems, forwarding or any login but a password.
func (s *Server) newSSH(key gossh.Signer) (*ssh.Server, error) {
	return wish.NewServer(
		wish.WithVersion("fulcrum"),
		wish.WithPasswordAuth(s.checkCode),
		wish.WithMiddleware(func(ssh.Handler) ssh.Handler { return s.serveSession }),
		ssh.WrapConn(s.logins.admit),
		func(server *ssh.Server) error {
			server.HostSigners = []ssh.Signer{key}
			server.ChannelHandlers = map[string]ssh.ChannelHandler{"session": openSession}
			server.SessionRequestCallback = noteRequest
			server.ServerConfigCallback = func(ssh.Context) *gossh.ServerConfig { return &gossh.ServerConfig{MaxAuthTries: guessesAllowed} }
			return nil
		},
	)
}

func (s *Server) checkCode(ctx ssh.Context, password string) bool {
	c, key := connectionOf(ctx), keyOf(password)
	c.returning = s.register.find(key)
	right := s.room.isJoinCode(key) || c.returning != nil
	sleep(ctx, s.throttle.wait(right, time.Now()))
	return right
}

// Addr is where the server listens.
func (s *Server) Addr() netip.AddrPort {
	at := s.listener.Addr().(*net.TCPAddr).AddrPort()
	return netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
}

// Invitation says how to join, and what students start with, in a few lines.
func (s *Server) Invitation() []string { return s.room.teacher.State(class.OwnWork).Details }

// Teacher is the seat for the teacher's explorer.
func (s *Server) Teacher() class.Room { return s.room.teacher }

// addGuest reports false once the class has ended.
func (s *Server) addGuest() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	s.guests.Add(1)
	return true
}

// Close gives every student their terminal back, and disconnects them. It
// returns what kept the class, or a headless class plot, from being kept.
func (s *Server) Close() error {
	s.mu.Lock()
	s.end(errEnded)
	s.mu.Unlock()
	s.listener.Close()
	s.logins.close()
	s.guests.Wait()
	s.workers.Wait()
	err := s.keepClass()
	s.folder.Release()
	if s.config.Headless {
		err = errors.Join(err, s.keepPlot())
	}
	return err
}

// keepPlot saves a headless class's plot as work, which a teacher's explorer would otherwise do.
func (s *Server) keepPlot() error {
	if plot := s.room.teacher.State(class.ThePlot).Plot; plot != nil {
		if err := s.keeper.Save(plot.Data.Clone()); err != nil {
			return fmt.Errorf("the class plot could not be kept: %w", err)
		}
	}
	return nil
}
