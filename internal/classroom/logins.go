package classroom

import (
	"context"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/ssh"
	"golang.org/x/time/rate"
)

// connection is one TCP connection, and what has been learnt about it.
type connection struct {
	net.Conn
	ctx     context.Context // ends when it is closed
	address string
	input   *rate.Limiter
	late    *time.Timer // closes it, unless an explorer has started

	returning  *student // set by a personal code
	hasSession atomic.Bool
	request    request
}

type connectionKey struct{}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// Read holds a flood back in the sender's own buffers, whatever kind of packet it is made of.
func (c *connection) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), inputBurst)])
	sleep(c.ctx, c.input.ReserveN(time.Now(), n).Delay())
	return n, err
}

// pendingLogins bounds the connections that have yet to reach an explorer, in number and in time.
type pendingLogins struct {
	limits limits

	mu       sync.Mutex
	arriving []*connection // the oldest first
	closed   bool
}

// admit returns nil once the class has ended. When too many are arriving it sends
// an earlier one away, so that silent connections cannot keep the class out.
func (d *pendingLogins) admit(ctx ssh.Context, raw net.Conn) net.Conn {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return nil
	}
	if len(d.arriving) >= d.limits.arriving {
		at := evictionIndex(d.arriving, func(c *connection) string { return c.address })
		d.arriving[at].Close()
		d.arriving = slices.Delete(d.arriving, at, at+1)
	}
	c := &connection{Conn: raw, ctx: ctx, input: rate.NewLimiter(inputRate, inputBurst)}
	c.address, _, _ = net.SplitHostPort(raw.RemoteAddr().String())
	c.late = time.AfterFunc(d.limits.login, func() { c.Close() })
	d.arriving = append(d.arriving, c)
	ctx.SetValue(connectionKey{}, c)
	context.AfterFunc(ctx, func() { d.remove(c) })
	return c
}

// remove notes that a connection is no longer arriving.
func (d *pendingLogins) remove(c *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	c.late.Stop()
	d.arriving = slices.DeleteFunc(d.arriving, func(other *connection) bool { return other == c })
}

func (d *pendingLogins) close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	for _, c := range d.arriving {
		c.Close()
	}
}
