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

func TestOnlyTheControlsRolesAreControls(t *testing.T) {
	controls := 0
	for _, role := range Roles {
		if role.IsControl() != (role.Flag() == "control") {
			t.Errorf("%s is taken for a control: %v", role.Name, role.IsControl())
		}
		if role.IsControl() {
			controls++
		}
	}
	if controls != maxControls || RoleCluster.IsControl() {
		t.Errorf("%d roles are controls, want %d", controls, maxControls)
	}
}
