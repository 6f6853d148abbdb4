package simtext

// Story gives the experiment labels and units. Its figures are made up.
type Story struct {
	Name          string
	Who           string // plural
	Opening       string // what they do, after their number
	First, Second string // the two occasions
	Skill         string // the lasting part of a score
	Unit          string // of a difference
	Remedy        string
	Mean, SD      float64
	Decimals      int
	// LowIsBad says which end gets the remedy.
	LowIsBad bool
}

// Stories lists the stories.
func Stories() []Story {
	return []Story{
		{Name: "exam", Who: "students", Opening: "sit an exam", First: "exam 1", Second: "exam 2",
			Skill: "skill", Remedy: "extra coaching", Unit: " points", Mean: 60, SD: 10, Decimals: 1, LowIsBad: true},
		{Name: "sport", Who: "batters", Opening: "play a season", First: "season 1", Second: "season 2",
			Skill: "talent", Remedy: "a lucky bat", Mean: 0.265, SD: 0.03, Decimals: 3, LowIsBad: true},
		{Name: "blood pressure", Who: "patients", Opening: "have their blood pressure taken, in mmHg",
			First: "visit 1", Second: "visit 2",
			Skill: "usual level", Remedy: "a new pill", Unit: " mmHg", Mean: 130, SD: 15, Decimals: 1},
	}
}
