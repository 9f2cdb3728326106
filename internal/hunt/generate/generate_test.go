package generate

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"fpverify/internal/float/softfloat"
)

func TestLLVMAcceptsWhatIsGenerated(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	options := Options{Formats: []softfloat.Format{softfloat.Half, softfloat.Single, softfloat.Double}, InputBits: 200, Plain: true}
	module := []string{Declarations}
	count := 5000
	if testing.Short() {
		count = 500
	}
	for i := range count {
		texts := Functions(r, options, [stages]string{fmt.Sprint("a", i), fmt.Sprint("b", i), fmt.Sprint("c", i)})
		module = append(module, texts[:]...)
	}
	var complaints strings.Builder
	assembler := exec.Command("llvm-as-22", "-disable-output")
	assembler.Stdin, assembler.Stdout, assembler.Stderr = strings.NewReader(strings.Join(module, "")), io.Discard, &complaints
	if err := assembler.Run(); err != nil {
		t.Fatalf("%v\n%.2000s", err, &complaints)
	}
}
