package model

import (
	"strings"
	"testing"

	"fulcrum/model/workbench"
)

func TestTheTrustScreensSurviveAwkwardData(t *testing.T) {
	const keys = "? tipping enter right end down end F F F i d u tab delete enter esc esc " +
		"? before-after enter left right down right m 1 enter F F F i d u " +
		"? shuffle enter enter m up right right down down right down right up up right m m up right F F F i d u e"
	for _, data := range awkwardData(t) {
		u := startWith(t, Config{Data: data, Limits: workbench.Limits{People: 200}})
		for key := range strings.FieldsSeq(keys) {
			u.keys(key).doesNotSee("NaN").doesNotSee("%!").checkFrame(80, 24)
		}
	}
}
