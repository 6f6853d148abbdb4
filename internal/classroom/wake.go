package classroom

import (
	"context"
	"time"

	"fulcrum/model/class"
)

func (r *room) markWatchersStale(of class.Watching) {
	for _, s := range r.students {
		if s.watching == of {
			r.markStale(s)
		}
	}
}

func (r *room) markStale(seats ...*seat) {
	for _, s := range seats {
		if !s.stale {
			s.stale = true
			notify(r.anyStale)
		}
	}
}

// However fast the room changes, a seat is woken once in a round at most, and
// seats are woken one after another. So redrawing for others takes a bounded
// share of the machine, and never comes in a burst ahead of someone's own key.
const shortestRound, betweenSeats = time.Second / 30, time.Millisecond

// followersAtOnce are woken together, since a follower has no key of their own to be kept
// waiting. The round then lasts so long for each, a little over the cost of their frame, which keeps the bound.
const followersAtOnce, perFollower = 10, 700 * time.Microsecond

// wakeSeats tells stale seats to look again, until ctx ends.
func (r *room) wakeSeats(ctx context.Context) {
	for {
		select {
		case <-r.anyStale:
		case <-ctx.Done():
			return
		}
		started := time.Now()
		r.mu.Lock()
		seats := append([]*seat{r.teacher}, r.students...)
		r.mu.Unlock()
		followers, least := 0, time.Duration(0)
		for _, s := range seats {
			due, follows := s.isDue()
			if !due {
				continue
			}
			notify(s.changed)
			if follows {
				followers, least = followers+1, least+perFollower
			} else {
				least += betweenSeats
			}
			if !follows || followers%followersAtOnce == 0 {
				sleep(ctx, betweenSeats)
			}
		}
		sleep(ctx, max(shortestRound, least)-time.Since(started))
	}
}

// plotPause, for each student who is in, is how long a view of the class plot may
// lag. One who is busy moving a point sees the others' with their own, at no cost.
const plotPause = 2 * time.Millisecond

func (s *seat) isDue() (due, follows bool) {
	r := s.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if s.stale && s != r.teacher && s.watching == class.ThePlot &&
		time.Since(s.looked) < plotPause*time.Duration(len(r.students)) {
		notify(r.anyStale) // for a later round
		return false, false
	}
	return s.stale, s.watching == class.TheTeacher
}

// notify leaves a signal in a channel of capacity one without waiting.
func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func sleep(ctx context.Context, wait time.Duration) {
	if wait <= 0 {
		return
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}
