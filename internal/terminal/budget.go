package terminal

import (
	"sync"
	"time"
)

const (
	statusQuery = "\x1b[5n"
	// groundQuery ends in BEL, since urxvt would end its reply to the other form with a bare ESC.
	groundQuery = "\x1b]11;?\a"

	refillRate  = 28_000 // bytes a second; a 256 kbit/s link carries 32,000
	budgetLimit = 2048   // bytes that may be in flight before a frame has to wait

	// maxSilentCost caps what a frame costs on a terminal that has never answered,
	// so that a large repaint holds up the next frame by 200 ms at most.
	maxSilentCost = refillRate / 5

	// An answer is given up after these times from its query.
	firstAnswerWait = 500 * time.Millisecond
	answerWait      = 3 * time.Second

	// slowAnswer is the time from a query to its answer beyond which a link is slow.
	slowAnswer = 100 * time.Millisecond
)

// budget keeps output from queueing in the buffers of a slow link, which accept
// writes long before the terminal sees them. It refills with time at a slow
// link's rate, and at once when an answer to a status query shows that all
// output before the query has arrived.
type budget struct {
	answers chan struct{} // signalled on each answer

	mu         sync.Mutex
	balance    float64
	balanceAt  time.Time
	askedAt    time.Time     // zero unless a query is unanswered; there is one at a time
	sinceAsked int           // bytes sent after that query
	answeredIn time.Duration // the time that the last answer took
	responsive bool          // the terminal has answered before
}

func newBudget() *budget {
	return &budget{answers: make(chan struct{}, 1), balance: budgetLimit, balanceAt: time.Now()}
}

func (b *budget) refill() {
	now := time.Now()
	b.balance = min(b.balance+now.Sub(b.balanceAt).Seconds()*refillRate, budgetLimit)
	b.balanceAt = now
}

// delay returns how long a frame must wait if no answer comes, and whether to send a query now.
func (b *budget) delay() (wait time.Duration, ask bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refill()
	wait = time.Duration(-b.balance / refillRate * float64(time.Second))
	return wait, wait > 0 && b.startQuery()
}

// spend charges for a frame and reports whether a query should follow it.
// A terminal that may be silent is not asked until a frame is held up.
func (b *budget) spend(bytes int) (ask bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.refill()
	b.balance -= float64(bytes)
	b.sinceAsked += bytes
	if !b.responsive {
		b.balance = max(b.balance, -maxSilentCost)
	}
	return b.responsive && b.balance < budgetLimit/2 && b.startQuery()
}

// startQuery records a query, unless one is out. A silent terminal gets only one.
func (b *budget) startQuery() bool {
	lost := b.responsive && time.Since(b.askedAt) >= answerWait
	if !b.askedAt.IsZero() && !lost {
		return false
	}
	b.askedAt, b.sinceAsked = time.Now(), 0
	return true
}

// ask records a query that is sent for another reason than pacing, and reports whether to send it.
func (b *budget) ask() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.startQuery()
}

// slow reports whether the last answer was late, or the next is late already.
func (b *budget) slow() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.answeredIn > slowAnswer || !b.askedAt.IsZero() && time.Since(b.askedAt) > slowAnswer
}

// Answered records the terminal's reply to a query.
func (b *budget) Answered() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.askedAt.IsZero() {
		return
	}
	b.refill()
	b.balance = max(b.balance, float64(budgetLimit-b.sinceAsked))
	b.askedAt, b.answeredIn, b.responsive = time.Time{}, time.Since(b.askedAt), true
	notify(b.answers)
}

// Expected reports whether a reply is likely to be on its way.
func (b *budget) Expected() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Since(b.askedAt) < firstAnswerWait || b.responsive && time.Since(b.askedAt) < answerWait
}

// replyTimeLeft returns how much longer an unanswered query is worth waiting for.
func (b *budget) replyTimeLeft() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.askedAt.IsZero():
		return 0
	case b.responsive:
		return answerWait - time.Since(b.askedAt)
	default:
		return firstAnswerWait - time.Since(b.askedAt)
	}
}

// awaitReply waits for a reply on its way, which would otherwise be typed at the shell.
func (b *budget) awaitReply(inputEnded <-chan struct{}) {
	for wait := b.replyTimeLeft(); wait > 0; wait = b.replyTimeLeft() {
		select {
		case <-b.answers:
		case <-time.After(wait):
		case <-inputEnded:
			return
		}
	}
}

// notify leaves a signal in a channel of capacity one without waiting.
func notify(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
