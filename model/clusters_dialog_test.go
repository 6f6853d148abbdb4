package model

import "testing"

func TestTheColumnsDialogFindsNamesAndTurnsOffClusters(t *testing.T) {
	u := start(t, "dutch-schools").keys("c").sees("found: class").keys("a n o n e enter").sees("No clusters are")
	if a := u.bench().Study.Analysis; !a.NoClusters || u.bench().Diagnosis().Clusters != nil {
		t.Errorf("none gave %+v", a)
	}
	u.keys("c a c l a s s enter").sees("taken as one cluster")
	if a := u.bench().Study.Analysis; a.NoClusters || a.Cluster != 2 {
		t.Errorf("class gave %+v", a)
	}
	u.keys("c a l o o k enter c").sees("found: class")
}

// R's sandwich::vcovCL of type HC3, with no further adjustment, gives the standard error.
func TestWorkShowsTheStandardErrorUnderClustersByHand(t *testing.T) {
	u := start(t, "dutch-schools")
	u.resize(160, 50)
	u.keys("? v a r i a t i o n enter").sees("G = 133 clusters by class", "= 0.08498", "textbook 95% interval for r")
}
