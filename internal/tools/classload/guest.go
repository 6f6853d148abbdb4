package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

// guest is a student and their terminal.
type guest struct {
	client *ssh.Client
	seen   chan time.Time
	waits  []time.Duration

	mu      sync.Mutex
	keys    io.Writer
	awaited []byte
}

func join(server greeting, o options, number int) (*guest, error) {
	client, err := ssh.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", server.Port), &ssh.ClientConfig{
		User: "load", Auth: []ssh.AuthMethod{ssh.Password(joinCode)},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if !strings.Contains(server.Invitation, ssh.FingerprintSHA256(key)) {
				return errors.New("that is not our server")
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	session, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	g := &guest{client: client, seen: make(chan time.Time, 1)}
	g.keys, err = session.StdinPipe()
	if err != nil {
		return nil, err
	}
	session.Stdout = g
	if err := errors.Join(session.RequestPty("xterm-256color", o.height, o.width, nil), session.Shell()); err != nil {
		return nil, err
	}
	_, err = g.make(o.activity().first(number))
	return g, err
}

// Write takes the server's output, and answers a status query as a terminal does.
func (g *guest) Write(output []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.awaited != nil && bytes.Contains(output, g.awaited) {
		g.awaited = nil
		g.seen <- time.Now()
	}
	if bytes.Contains(output, []byte("\x1b[5n")) {
		_, err := io.WriteString(g.keys, "\x1b[0n")
		return len(output), err
	}
	return len(output), nil
}

// make returns when the move's frame arrived.
func (g *guest) make(m move) (time.Time, error) {
	if err := g.begin(m); err != nil {
		return time.Time{}, err
	}
	return g.await(m)
}

func (g *guest) begin(m move) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.awaited = []byte(m.shows)
	_, err := io.WriteString(g.keys, m.keys)
	return err
}

func (g *guest) await(m move) (time.Time, error) {
	select {
	case at := <-g.seen:
		return at, nil
	case <-time.After(10 * time.Second):
		return time.Time{}, fmt.Errorf("no frame showed %q after the keys %q", m.shows, m.keys)
	}
}

// edit counts each wait from when the edit was due, so a slow frame also counts against those that it holds up.
func (g *guest) edit(o options) error {
	interval := time.Second / time.Duration(o.rate)
	due := time.Now().Add(rand.N(interval))
	for i := range o.edits() {
		time.Sleep(time.Until(due))
		at, err := g.make(o.activity().moves[i%2])
		if err != nil {
			return err
		}
		g.waits, due = append(g.waits, at.Sub(due)), due.Add(interval)
	}
	return nil
}

// lead makes each move at the teacher's keyboard, and times it to every follower's frame.
func lead(server *serverProcess, guests []*guest, o options) error {
	due := time.Now()
	for i := range o.edits() {
		m := o.activity().moves[i%2]
		for _, g := range guests {
			if err := g.begin(move{shows: m.shows}); err != nil {
				return err
			}
		}
		due = due.Add(time.Second / time.Duration(o.rate))
		time.Sleep(time.Until(due))
		if err := server.press(m.keys); err != nil {
			return err
		}
		for _, g := range guests {
			at, err := g.await(m)
			if err != nil {
				return err
			}
			g.waits = append(g.waits, at.Sub(due))
		}
	}
	return nil
}
