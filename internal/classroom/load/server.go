package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strings"

	"fulcrum/internal/classroom"
	"fulcrum/internal/dataset"
	"fulcrum/internal/load"
	"fulcrum/internal/workspace"
)

const joinCode = "load-on-loopback"

// greeting is the server process's first answer.
type greeting struct {
	Port       uint16
	Invitation string
}

// usage is its answer to each line of input.
type usage struct {
	Peak       uint64 // all the memory that the runtime has ever taken from the system
	Goroutines int
}

// serve runs a headless class until standard input ends.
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
	server, err := classroom.Start(classroom.Config{
		Listen: "127.0.0.1:0", JoinCode: joinCode, Headless: true, Plot: &[2]string{"shoe size", "height"},
		Store: workspace.New(func(string) string { return state }), Data: data, Seed: func() uint64 { return 1 },
		Report: func(fault error) { fmt.Fprintln(os.Stderr, fault) },
	})
	if err != nil {
		return err
	}
	answers := json.NewEncoder(os.Stdout)
	err = answers.Encode(greeting{server.Addr().Port(), strings.Join(server.Invitation(), "\n")})
	for questions := bufio.NewScanner(os.Stdin); err == nil && questions.Scan(); {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		err = answers.Encode(usage{memory.Sys, runtime.NumGoroutine()})
	}
	return errors.Join(err, server.Close())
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

func (s *serverProcess) stop() {
	s.questions.Close()
	_ = s.command.Wait() // it reports its own errors
}
