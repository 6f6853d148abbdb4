package stats

// Weighting says what the weight of a point means.
type Weighting uint8

// The weightings.
const (
	Unweighted Weighting = iota
	Precision            // a point's variance is σ²/w, as in R's lm(weights = w)
	Frequency            // a point stands for w cases that are all alike
)

// MaxDegree is the highest degree of a curve.
const MaxDegree = 3

// Model is what to fit. The zero value is the plain line.
//
// [Moments] carry their model, so whatever is merged from them or fitted to them follows it.
type Model struct {
	Degree  uint8 // 0 for a straight line; 2 or 3 for a polynomial
	Origin  bool  // a straight line through (0, 0)
	Weights Weighting
}

// Plain reports whether the model is the unweighted straight line with an intercept, which is what
// [Summarize], [Tipping] and [TheilSen] suppose.
func (m Model) Plain() bool { return m == Model{} }

// HasSlope reports whether the fit is straight, and so has the same slope everywhere.
func (m Model) HasSlope() bool { return m.degree() == 1 }

// HasIntercept reports whether the fit's height at 0 is estimated. R² is then taken about ȳ, and otherwise about 0.
func (m Model) HasIntercept() bool { return !m.Origin }

// HasR reports whether r describes the fit, which takes a slope and an intercept.
func (m Model) HasR() bool { return m.HasSlope() && m.HasIntercept() }

// HasWeights reports whether points have weights of either kind.
func (m Model) HasWeights() bool { return m.Weights != Unweighted }

// HasCounts reports whether a point stands for several cases.
func (m Model) HasCounts() bool { return m.Weights == Frequency }

// HasPrecisions reports whether a point's variance depends on its weight.
func (m Model) HasPrecisions() bool { return m.Weights == Precision }

// Valid reports whether such a shape can be fitted.
func (m Model) Valid() bool {
	return m.Degree != 1 && m.Degree <= MaxDegree && (m.HasIntercept() || m.HasSlope())
}

// Powers gives the lowest and the highest power of x that are fitted.
func (m Model) Powers() (lowest, highest int) { return 1 - m.firstTested(), m.degree() }

// Terms counts the coefficients.
func (m Model) Terms() int { return m.degree() + m.firstTested() }

// firstTested is the first term that R² and the F test count: all but the constant.
func (m Model) firstTested() int {
	if m.HasIntercept() {
		return 1
	}
	return 0
}

// plainReasons has, for some reasons, the narrower one that holds for the plain line.
var plainReasons = map[Reason]Reason{
	NoSparePoints: TwoPoints, TooFewPoints: ThreePoints, DecidesAlone: FullLeverage, NoSpareXValues: TwoXValues,
}

// narrowed is the most exact form of one of those reasons.
func (m Model) narrowed(why Reason) Reason {
	if m.Plain() {
		return plainReasons[why]
	}
	return why
}

func (m Model) degree() int { return max(1, int(m.Degree)) }

// Weight is the sum of the weights, which is N if there are none.
func (m *Moments) Weight() float64 { return m.weight }

// Cases is the number of observations: N, or the sum of the counts.
func (m *Moments) Cases() int {
	if m.Model.HasCounts() {
		return int(m.weight)
	}
	return m.N
}

// DF is the residual degrees of freedom.
func (m *Moments) DF() int { return m.Cases() - m.Model.Terms() }

// UsualWeight is that of one new observation: the mean of weights for precision, and otherwise 1.
func (m *Moments) UsualWeight() float64 {
	if m.Model.HasPrecisions() && m.N > 0 {
		return m.weight / float64(m.N)
	}
	return 1
}

// Unbent is the moments for the line that a curve is tested against.
func (m Moments) Unbent() Moments {
	m.Model.Degree = 0
	return m
}

// Freed is the moments for the same shape with an intercept.
func (m Moments) Freed() Moments {
	m.Model.Origin = false
	return m
}

// Straight is the moments of the same weighted points for a straight line with an intercept.
func (m Moments) Straight() Moments { return m.Unbent().Freed() }
