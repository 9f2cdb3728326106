package refine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"fpverify/internal/ir"
	"fpverify/internal/verdict"
	"fpverify/refine"
	"fpverify/semantics"
	"fpverify/smt"
)

// header returns the text after "; NAME:" in a pair's file.
func header(text, name string) string {
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(line, "; "+name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func optionsOf(t *testing.T, flags string) verdict.Options {
	t.Helper()
	var opts verdict.Options
	set := pflag.NewFlagSet("FLAGS", pflag.ContinueOnError)
	nan, nsz, flush := set.String("nan", "", ""), set.String("nsz", "", ""), set.String("flush-inputs", "", "")
	rewriteFlags := set.String("rewrite-flags", "", "")
	vscale := set.String("vscales", "", "")
	set.BoolVar(&opts.UndefInputs, "undef-inputs", false, "")
	set.BoolVar(&opts.NoPoisonInputs, "disable-poison-input", false, "")
	set.BoolVar(&opts.NoShortcuts, "no-shortcuts", false, "")
	set.IntVar(&opts.Unroll, "unroll", 0, "")
	set.IntVar(&opts.MaxVscale, "max-vscale", 0, "")
	set.DurationVar(&opts.Timeout, "timeout", 2*time.Minute, "")
	if err := set.Parse(strings.Fields(flags)); err != nil {
		t.Fatal(err)
	}
	if opts.AllNaNModels = *nan == "all"; !opts.AllNaNModels {
		opts.NaN = semantics.NaNModel(*nan)
	}
	opts.NSZResults, opts.MayFlushInputs = *nsz == "results", *flush == "may"
	opts.EveryFlag = *rewriteFlags == "every"
	opts.VscalePowerOfTwo = *vscale == "power-of-two"
	return opts
}

// pairsIn returns each @src… with its @tgt…, or the two sides of Alive2's notation.
func pairsIn(t testing.TB, name, text string) (pairs [][2]*ir.Function) {
	t.Helper()
	file, err := ir.Parse(name, text)
	if err != nil || len(file.Errors) > 0 {
		t.Fatal(err, file)
	}
	for _, source := range file.Module.Functions {
		suffix, isSource := strings.CutPrefix(source.Name, "src")
		target := file.Module.Function("tgt" + suffix)
		if file.Target != nil {
			target, isSource = file.Target.Function(source.Name), source.IsDefinition()
		}
		if isSource && target != nil {
			pairs = append(pairs, [2]*ir.Function{source, target})
		}
	}
	if pairs == nil {
		t.Fatal("no pair")
	}
	return pairs
}

// TestPairs holds each pair in testdata and in the examples to the verdict in its header. An
// invalid pair must also state its KIND, and an undecided one a part of its REASON. Where the
// pairs of a file differ in these, " | " parts the alternatives.
func TestPairs(t *testing.T) {
	pool := smt.NewPool(smt.Config{Workers: 2})
	t.Cleanup(pool.Close)
	for _, root := range []string{"testdata", "../examples"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && filepath.Ext(path) == ".ll" {
				t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) {
					t.Parallel()
					checkFile(t, path, pool)
				})
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func checkFile(t *testing.T, path string, pool *smt.Pool) {
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	text := string(content)
	opts := optionsOf(t, header(text, "FLAGS"))
	opts.Solver = pool
	for _, p := range pairsIn(t, path, text) {
		r := refine.Pair(t.Context(), p[0], p[1], opts)
		if want := header(text, "EXPECT"); string(r.Verdict) != want || strings.HasPrefix(r.Reason, "internal") || strings.HasPrefix(r.Reason, "timeout") {
			t.Errorf("@%s: %s (%s), want %q", p[0].Name, r.Verdict, r.Reason, want)
		}
		if want := header(text, "KIND"); !slices.Contains(strings.Split(want, " | "), string(r.Kind)) {
			t.Errorf("@%s: kind %q, but the KIND header says %q", p[0].Name, r.Kind, want)
		}
		undecided := r.Verdict == verdict.Unknown || r.Verdict == verdict.Unsupported
		inReason := func(part string) bool { return strings.Contains(r.Reason, part) }
		if want := header(text, "REASON"); undecided && want == "" || !slices.ContainsFunc(strings.Split(want, " | "), inReason) {
			t.Errorf("@%s: reason %q, but the REASON header says %q", p[0].Name, r.Reason, want)
		}
		if r.Verdict == verdict.Invalid && r.Reason == "" {
			t.Errorf("@%s: no cause is given", p[0].Name)
		}
		if (r.Verdict == verdict.Conditional) != (len(r.Assumes) > 0) {
			t.Errorf("@%s: %s, assuming %q", p[0].Name, r.Verdict, r.Assumes)
		}
	}
}
