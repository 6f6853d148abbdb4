package classroom

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"fulcrum/model/class"
)

// vote is the question that the class is being asked.
type vote struct {
	class.Question
	number   int
	revealed bool
	ballots  map[*student]class.Ballot
	// sorted is the ballots once revealed, in an order that says nothing of who cast them.
	sorted []class.Ballot
}

var errVoteOver = errors.New("that vote is over")

// seenBy gives the vote as a student sees it or, if who is nil, as the teacher does, who sees no ballot before the
// class. With no vote it gives nil.
func (v *vote) seenBy(who *student) *class.Vote {
	if v == nil {
		return nil
	}
	seen := &class.Vote{Question: v.Question, Number: v.number, Revealed: v.revealed}
	if who == nil {
		seen.Count = len(v.ballots)
	}
	if mine, cast := v.ballots[who]; cast {
		seen.Mine = &mine
	}
	if v.revealed && v.sorted == nil {
		v.sorted = slices.SortedFunc(maps.Values(v.ballots), func(a, b class.Ballot) int {
			return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Slope, b.Slope))
		})
	}
	seen.Ballots = v.sorted
	return seen
}

// changeVote lets the teacher, and nobody else, change the vote.
func (s *seat) changeVote(do func(*room) error) error {
	r := s.room
	if s != r.teacher {
		return errTeacherOnly
	}
	return r.change(func() error {
		r.markStale(r.students...)
		return do(r)
	})
}

func (s *seat) StartVote(q class.Question) error {
	return s.changeVote(func(r *room) error {
		if len(r.votes) >= maxVotes {
			return fmt.Errorf("a class can have at most %d votes", maxVotes)
		}
		r.votes = append(r.votes, q.Text)
		r.vote = &vote{Question: q, number: len(r.votes), ballots: map[*student]class.Ballot{}}
		return nil
	})
}

func (s *seat) RevealVote() {
	_ = s.changeVote(func(r *room) error { // only a student is refused
		if r.vote != nil {
			r.vote.revealed = true
		}
		return nil
	})
}

func (s *seat) EndVote() {
	_ = s.changeVote(func(r *room) error { // likewise
		r.vote = nil
		return nil
	})
}

func (s *seat) Cast(number int, b class.Ballot) error {
	r, who := s.room, s.student
	return r.change(func() error {
		if who == nil || who.void || r.vote == nil || r.vote.number != number || r.vote.revealed {
			return errVoteOver
		}
		text, err := r.vote.Spell(b)
		if err != nil {
			return err
		}
		votes := map[int]string{}
		maps.Copy(votes, who.marks.Votes)
		votes[number] = text
		r.vote.ballots[who], who.marks.Votes = b, votes
		r.markStale(r.teacher)
		return nil
	})
}
