package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	"fulcrum/internal/classroom"
	"fulcrum/internal/data/dataset"
	"fulcrum/internal/data/load"
	"fulcrum/internal/lesson"
	"fulcrum/internal/store/workspace"
	"fulcrum/internal/terminal"
	"fulcrum/model"
	"fulcrum/views"
)

const joinCode = "load-on-loopback"

// greeting is the server process's first answer.
type greeting struct {
	Port       uint16
	Invitation string
}

// usage is its answer to each empty line of input. Any other line is keys for the teacher, in quotes.
type usage struct {
	Peak       uint64 // all the memory that the runtime has ever taken from the system
	Goroutines int
	Busy       time.Duration // on the processors
}

// serve runs a class, which is kept on disk as any is, until standard input ends.
func serve(o options) error {
	state, err := os.MkdirTemp("", "fulcrum-load")
	if err != nil {
		return err
	}
	defer os.RemoveAll(state)
	data, err := load.BuiltIn(o.sample, dataset.Request{})
	if err != nil {
		return err
	}
	if o.profile != "" {
		file, err := os.Create(o.profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	doing := o.activity()
	var lessons []*lesson.Lesson
	if doing.lesson != "" {
		l, err := lesson.Parse("load.toml", []byte(doing.lesson))
		if err != nil {
			return err
		}
		lessons = append(lessons, l)
	}
	server, err := classroom.Start(classroom.Config{
		Listen: "127.0.0.1:0", JoinCode: joinCode, Headless: doing.teacher == "", Lessons: lessons, ShowAnswers: true,
		Plot:  &[2]string{"shoe size", "height"},
		Store: workspace.New(func(string) string { return state }), Data: data, Seed: func() uint64 { return 1 },
		Report: func(fault error) { fmt.Fprintln(os.Stderr, fault) },
	})
	if err != nil {
		return err
	}
	answers := json.NewEncoder(os.Stdout)
	err = answers.Encode(greeting{server.Addr().Port(), strings.Join(server.Invitation(), "\n")})
	screen, keyboard := io.Pipe()
	defer keyboard.Close()
	if doing.teacher != "" {
		go teach(server, data.Clone(), terminal.Link{In: screen, Out: io.Discard,
			Size: terminal.Size{Width: 100, Height: 30}})
		_, _ = io.WriteString(keyboard, doing.teacher) // the guests' waits show if it failed
	}
	for questions := bufio.NewScanner(os.Stdin); err == nil && questions.Scan(); {
		if keys, notKeys := strconv.Unquote(questions.Text()); notKeys == nil {
			_, err = io.WriteString(keyboard, keys)
			continue
		}
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		err = answers.Encode(usage{memory.Sys, runtime.NumGoroutine(), processorTime()})
	}
	return errors.Join(err, server.Close())
}

func teach(server *classroom.Server, data *dataset.Dataset, link terminal.Link) {
	ctx := context.Background()
	m := model.New(ctx, model.Config{Theme: views.PlainTheme(false), Data: data, Room: server.Teacher()})
	_ = terminal.Attach(ctx, m, link) // it ends with its keyboard
}

// serverProcess is the other end of serve.
type serverProcess struct {
	greeting  greeting
	command   *exec.Cmd
	questions io.WriteCloser
	answers   *json.Decoder
}

func startServer() (*serverProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s := &serverProcess{command: exec.Command(self, append([]string{"-serve"}, os.Args[1:]...)...)}
	s.command.Stderr = os.Stderr
	s.questions, err = s.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := s.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.command.Start(); err != nil {
		return nil, err
	}
	s.answers = json.NewDecoder(answers)
	return s, s.answers.Decode(&s.greeting)
}

func (s *serverProcess) usage() (u usage, err error) {
	if _, err := fmt.Fprintln(s.questions); err != nil {
		return u, err
	}
	err = s.answers.Decode(&u)
	return u, err
}

func (s *serverProcess) press(keys string) error {
	_, err := fmt.Fprintf(s.questions, "%q\n", keys)
	return err
}

func (s *serverProcess) stop() {
	s.questions.Close()
	_ = s.command.Wait() // it reports its own errors
}
