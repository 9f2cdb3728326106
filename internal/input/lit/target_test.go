package lit

import (
	"testing"

	"fpverify/internal/ir"
)

func TestSwitchesBecomeAttributes(t *testing.T) {
	run := Runs("; RUN: opt -enable-no-nans-fp-math -enable-no-infs-fp-math=0 -enable-no-signed-zeros-fp-math=true -S %s\n")[0]
	own := ir.Attr{Name: "no-signed-zeros-fp-math", Quoted: true, Text: "false"}
	f := &ir.Function{Attrs: ir.Attrs{own}}
	if err := run.Configure(&ir.Module{Functions: []*ir.Function{f}}); err != nil {
		t.Fatal(err)
	}
	if got, want := f.Attrs.String(), `"no-signed-zeros-fp-math"="false" "no-nans-fp-math"="true"`; got != want {
		t.Errorf("the attributes are %s, want %s", got, want)
	}
}
