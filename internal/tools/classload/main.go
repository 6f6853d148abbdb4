// Classload measures a classroom under a bounded load. It starts its own server on
// loopback, in a second process so that the guests' memory is not counted.
//
//	go run ./internal/tools/classload [-do edit|plot|follow|vote|answer] [-guests 100] [-rate 10] [-for 20s]
//
// The guests answer status queries as a terminal does, and the class is stored as it goes. Memory is the growth of what
// the Go runtime holds. docs/performance.md has the main cases and the machine. These others are for 6 s:
//
//	Flags                                      Median wait  95%     99%     Memory a guest
//	-do vote -rate 2                           1.8 ms       11 ms   19 ms   1.8 MB
//	-do answer -rate 2, with the roster open   1.7 ms       3.1 ms  4.6 ms  1.8 MB
//	-rate 2 -width 200 -height 60              3.6 ms       12 ms   19 ms   3.8 MB
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"fulcrum/samples"
)

type options struct {
	guests, rate  int
	duration      time.Duration
	width, height int
	doing         string
	sample        string
	profile       string
}

func main() {
	var o options
	flag.IntVar(&o.guests, "guests", 100, "guests, at most 200")
	flag.IntVar(&o.rate, "rate", 10, "edits a second by each guest, at most 30")
	flag.DurationVar(&o.duration, "for", 20*time.Second, "how long to edit, at most 30s")
	flag.IntVar(&o.width, "width", 80, "columns of each terminal")
	flag.IntVar(&o.height, "height", 24, "lines of each terminal")
	flag.StringVar(&o.doing, "do", "edit", "edit apart, move points in the class plot, follow the teacher's edits, "+
		"vote or answer")
	flag.StringVar(&o.sample, "sample", samples.Default, "the teacher's data")
	flag.StringVar(&o.profile, "cpuprofile", "", "write the server's profile to this `file`")
	serving := flag.Bool("serve", false, "be the server process")
	flag.Parse()
	run := measure
	if *serving {
		run = serve
	}
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (o options) activity() activity { return activities[o.doing] }

func (o options) edits() int { return int(o.duration.Seconds() * float64(o.rate)) }

func measure(o options) error {
	if o.guests < 1 || o.guests > 200 || o.rate > 30 || o.duration > 30*time.Second || o.rate < 1 || o.edits() < 1 {
		return errors.New("the load is out of bounds; see -help")
	}
	if o.activity().first == nil {
		return errors.New("-do takes edit, plot, follow, vote or answer")
	}
	server, err := startServer()
	if err != nil {
		return err
	}
	defer server.stop()
	before, err := server.usage()
	if err != nil {
		return err
	}

	guests := make([]*guest, o.guests)
	for i := range guests {
		guests[i], err = join(server.greeting, o, i)
		if err != nil {
			return err
		}
	}
	ready, err := server.usage()
	if err != nil {
		return err
	}
	var group errgroup.Group
	if o.activity().leads {
		group.Go(func() error { return lead(server, guests, o) })
	} else {
		for _, g := range guests {
			group.Go(func() error { return g.edit(o) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	loaded, err := server.usage()
	if err != nil {
		return err
	}

	var waits []time.Duration
	for _, g := range guests {
		g.client.Close()
		waits = append(waits, g.waits...)
	}
	time.Sleep(2 * time.Second)
	after, err := server.usage()
	if err != nil {
		return err
	}
	slices.Sort(waits)
	at := func(share float64) float64 { return waits[int(share*float64(len(waits)-1))].Seconds() * 1000 }
	fmt.Printf("%d guests at %d×%d, %d edits\n", o.guests, o.width, o.height, len(waits))
	fmt.Printf("edit to frame: median %.1f ms, 95%% %.1f ms, 99%% %.1f ms, worst %.1f ms\n",
		at(0.5), at(0.95), at(0.99), at(1))
	fmt.Printf("server processor time: %.2f ms an edit\n", (loaded.Busy-ready.Busy).Seconds()*1000/float64(len(waits)))
	fmt.Printf("server memory: %.2f MB a guest at its peak\n", float64(loaded.Peak-before.Peak)/1e6/float64(o.guests))
	fmt.Printf("server goroutines: %d before, %d with everyone in, %d after\n",
		before.Goroutines, ready.Goroutines, after.Goroutines)
	return nil
}
