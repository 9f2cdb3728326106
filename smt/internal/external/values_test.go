package external

import (
	"fmt"
	"testing"
)

func TestParseValues(t *testing.T) {
	const rejected = "[]"
	for reply, want := range map[string]string{
		"((x #b101) (y #xfF))":            "[5 255]",
		" ( (|x| true)\t( y false ) ) ":   "[1 0]",
		"((x (_ bv255 8)) (y (_ bv0 1)))": "[255 0]",
		"((x (_ bv256 8)) (y true))":      rejected,
		"((y true) (x true))":             rejected,
		"((x true))":                      rejected,
		"((x true) (y true) (z true))":    rejected,
		"((x true) (y true)) unsat":       rejected,
		"((x true) (y true)":              rejected,
		"((x #b) (y true))":               rejected,
		"((x #x-1) (y true))":             rejected,
		"((x (bvadd #x1 #x1)) (y true))":  rejected,
		"((x (_ NaN 8 24)) (y true))":     rejected,
		"((|x true) (y true))":            rejected,
		"((|":                             rejected,
		"":                                rejected,
	} {
		values, ok := parseValues(reply, []string{"x", "y"})
		if ok != (want != rejected) || ok && fmt.Sprint(values) != want {
			t.Errorf("%q: got %v, %v, want %s", reply, values, ok, want)
		}
	}
}
