package dataset

import (
	"encoding/json"
	"testing"
)

func TestAStoredAnalysisWithoutARoleHasNoColumnForIt(t *testing.T) {
	var got Analysis
	err := json.Unmarshal([]byte(`{"x":0,"y":1,"label":-1,"group":-1,"size":-1,"control":2,"log_x":false,"log_y":false}`), &got)
	if err != nil || got != Plotting(0, 1).With(RoleControl, 2) {
		t.Errorf("got %+v, %v", got, err)
	}
}
