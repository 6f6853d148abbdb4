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
