package samples

// Term is how a sentence speaks of a sample's column.
type Term struct {
	Noun string
	Unit string // in the plural; "" if there is none
	// Counted is set when the noun is a plural that a number can stand before: "5 drownings".
	Counted bool
}

// TermOf describes a numeric column. A column's name means the same in every sample that has it.
func TermOf(column string) (term Term, found bool) {
	term, found = terms[column]
	return term, found
}

var terms = map[string]Term{
	"age":                      {Noun: "age", Unit: "years"},
	"area_sq_ft":               {Noun: "floor area", Unit: "sq ft"},
	"bill_depth_mm":            {Noun: "bill depth", Unit: "mm"},
	"bill_length_mm":           {Noun: "bill length", Unit: "mm"},
	"births":                   {Noun: "births", Counted: true},
	"deaths":                   {Noun: "deaths", Counted: true},
	"later_births":             {Noun: "later births", Counted: true},
	"later_deaths":             {Noun: "later deaths", Counted: true},
	"later_rate":               {Noun: "later rate"},
	"pretest":                  {Noun: "first score", Unit: "points"},
	"posttest":                 {Noun: "second score", Unit: "points"},
	"body_kg":                  {Noun: "body weight", Unit: "kg"},
	"body_mass_g":              {Noun: "body mass", Unit: "g"},
	"brain_g":                  {Noun: "brain weight", Unit: "g"},
	"buchanan_votes":           {Noun: "votes for Buchanan", Counted: true},
	"bush_votes":               {Noun: "votes for Bush", Counted: true},
	"child_height_in":          {Noun: "child's height", Unit: "inches"},
	"diversity_score":          {Noun: "diversity score", Unit: "points"},
	"drownings":                {Noun: "drownings", Counted: true},
	"engineering_doctorates":   {Noun: "engineering doctorates", Counted: true},
	"er_visits_per_1000":       {Noun: "emergency visits per 1,000 people", Counted: true},
	"eruption_min":             {Noun: "eruption length", Unit: "minutes"},
	"exam_score":               {Noun: "exam score", Unit: "points"},
	"first_45_avg":             {Noun: "early batting average"},
	"flipper_length_mm":        {Noun: "flipper length", Unit: "mm"},
	"height_in":                {Noun: "height", Unit: "inches"},
	"ice_cream_sales":          {Noun: "ice cream sales", Counted: true},
	"language_score":           {Noun: "language score", Unit: "points"},
	"log_light":                {Noun: "log light intensity"},
	"log_temperature":          {Noun: "log temperature"},
	"midparent_height_in":      {Noun: "mid-parent height", Unit: "inches"},
	"mozzarella_lb_per_person": {Noun: "mozzarella eaten per person", Unit: "lb"},
	"people":                   {Noun: "people", Counted: true},
	"poverty_pct":              {Noun: "poverty rate", Unit: "%"},
	"practice_hours":           {Noun: "practice", Unit: "hours"},
	"price_thousands":          {Noun: "price", Unit: "thousand dollars"},
	"reading_score":            {Noun: "reading score", Unit: "points"},
	"reoffended_pct":           {Noun: "reoffending rate", Unit: "%"},
	"rest_of_season_avg":       {Noun: "later batting average"},
	"risk_score":               {Noun: "risk score", Unit: "points"},
	"shoe_size":                {Noun: "shoe size"},
	"shoe_size_eu":             {Noun: "EU shoe size"},
	"shooting_pct":             {Noun: "shooting accuracy", Unit: "%"},
	"speed_mph":                {Noun: "speed", Unit: "mph"},
	"stopping_distance_ft":     {Noun: "stopping distance", Unit: "ft"},
	"study_hours":              {Noun: "study time", Unit: "hours"},
	"temperature_c":            {Noun: "temperature", Unit: "°C"},
	"test_score":               {Noun: "test score", Unit: "points"},
	"total_votes":              {Noun: "votes in all", Counted: true},
	"verbal_iq":                {Noun: "verbal IQ", Unit: "points"},
	"visit_minutes":            {Noun: "visit length", Unit: "minutes"},
	"waiting_min":              {Noun: "wait for the next eruption", Unit: "minutes"},
	"x":                        {Noun: "x"},
	"y":                        {Noun: "y"},
	"year":                     {Noun: "year"},
}
