package refine_test

import (
	"context"
	"fmt"
	"log"

	"fpverify/refine"
)

func ExampleCheck() {
	const src = `
define float @times_one(float %x) {
  %r = fmul float %x, 1.0
  ret float %r
}
define float @plus_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}`
	const tgt = `
define float @times_one(float %x) { ret float %x }
define float @plus_zero(float %x) { ret float %x }`

	results, err := refine.Check(context.Background(), src, tgt, refine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Println(r.Function, r.Verdict, r.Inputs)
	}
	// Output:
	// times_one valid []
	// plus_zero invalid [float %x = #x80000000 (-0.0)]
}
