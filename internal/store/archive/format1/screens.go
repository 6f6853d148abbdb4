package format1

import (
	"bytes"
	"encoding/gob"

	"fulcrum/internal/store/keyed"
)

// convertScreens reads a stream of what the screens share, and then of each in the order of version 1's tabs.
// A damaged stream becomes a text, which version 2 reports as screens that it cannot read.
func convertScreens(stream []byte) keyed.Raw {
	if len(stream) == 0 {
		return nil
	}
	var set struct {
		Settings  settings
		Selection []int
		Active    string
		Before    *fit
		Screens   struct {
			Explore  explore  `cbor:"explore"`
			Mean     mean     `cbor:"mean"`
			Diagnose diagnose `cbor:"diagnose"`
			Compare  compare  `cbor:"compare"`
			Work     work     `cbor:"work"`
			Simulate simulate `cbor:"simulate"`
			Lessons  int      `cbor:"lessons"`
			Pairs    pairs    `cbor:"pairs"`
		}
	}
	decoder, s := gob.NewDecoder(bytes.NewReader(stream)), &set.Screens
	for _, part := range []any{
		&set, &s.Explore, &s.Mean, &s.Diagnose, &s.Compare, &s.Work, &s.Simulate, &s.Lessons, &s.Pairs,
	} {
		if err := decoder.Decode(part); err != nil {
			return keyed.Encode(err.Error())
		}
	}
	set.Before = set.Settings.Before
	return keyed.Encode(set)
}

type (
	value    struct{ V float64 }
	line     struct{ X0, Y0, Slope float64 }
	span     struct{ Min, Max float64 }
	window   struct{ X, Y span }
	focus    struct{ Focus int }
	fit      struct{ MeanX, MeanY, SSTotal value }
	settings struct {
		Level, PredictX        float64
		Seed                   uint64
		Predicting, JustEdited bool
		Hidden                 hidden
		Enlarged               int
		Before                 *fit `cbor:"-"`
	}
)

type explore struct {
	OfSource, OfAxes, OfSelection bool
	State                         struct {
		Window      window
		Residuals   span
		WidenedFor  float64
		SolvedFor   string
		Cursor      struct{ X, Y float64 }
		CursorShown bool
		Show        overlays
		Manual      *struct {
			Line     line
			Reach    float64
			Revealed bool
			Errors   int
		}
		Tipping struct {
			Shown         bool
			Goal, Removed int
			Over          overlays
		}
	}
}

type overlays struct {
	Influence                                                          string
	Trace, Resistant, Lowess, Bands, Signs, Standardised, ScatterAlone bool
}

type mean struct {
	Row                                                                            focus
	Stage, Frame, Rho, People, TrialPeople, Share, Rows, End, Story, Effect, Guess int
	OnData, InSD, HasGuess                                                         bool
	Guessed, GuessedFor                                                            float64
	Change                                                                         struct {
		Of                                  string
		Shown, HasCutOff, HasPopulationMean bool
		CutOff, PopulationMean              float64
	}
}

type diagnose struct {
	Focus, Scroll int
	Full          bool
}

type compare struct {
	OfAxes bool
	State  struct {
		Window      window
		View, First int
		Table       bool
	}
}

type work struct {
	View, SortBy, At, Scroll int
	Descending               bool
}

type simulate struct {
	LineUpCurrent bool
	State         struct {
		Row      focus
		Current  int
		Dial     struct{ R, Shape, Size, Draw int }
		Guessing struct {
			Guess    int
			Answered bool
			Record   struct{ Guessed, Truths []float64 }
		}
		Coverage struct {
			Size, Slope, Level, Pending int
			Estimates                   []struct {
				Line        line
				CI          struct{ Low, High float64 }
				P, RSquared value
				Covers      bool
			}
		}
		Spurious struct {
			Length, Pending int
			Search          struct {
				Seed                       uint64
				Steps, Tried, Strong, Best int
				R                          float64
			}
		}
		LineUp struct {
			Round, Pick, Right, Answers int
			Answered                    bool
		}
		Resampling struct {
			Method, Statistic, Tail, Wanted, Landed, Frame int
			Picked                                         bool
			PickedAt                                       float64
		}
	}
}

type pairs struct {
	X, Y             string
	Plotted          [2]string
	Ranked, Spearman bool
}
