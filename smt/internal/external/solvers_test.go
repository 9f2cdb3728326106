package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// These tests take z3 and cvc5 from PATH; change PATH to try another version.
var realSolvers = []string{"z3", "cvc5"}

const (
	byteX  = "(declare-const x (_ BitVec 8))"
	floatX = "(declare-const b (_ BitVec 32))(define-fun x () Float32 ((_ to_fp 8 24) b))"
)

var (
	contradiction = Query{Script: byteX + "(assert (bvult x x))"}
	// No solver factors this product of two large primes while a test waits.
	endless = Query{Script: `(declare-const p (_ BitVec 89))(declare-const q (_ BitVec 89))
		(assert (= (bvmul ((_ zero_extend 89) p) ((_ zero_extend 89) q))
			(bvmul (_ bv618970019642690137449562111 178) (_ bv309485009821345068724781371 178))))`}
)

func newPool(t testing.TB, c Config) *Pool {
	p := NewPool(c)
	t.Cleanup(p.Close)
	return p
}

// solveWithin returns the answer as text, such as "sat [1 2]".
func solveWithin(p *Pool, limit time.Duration, q Query) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	switch answer, err := p.Solve(ctx, q); {
	case err != nil:
		return "", err
	case answer.Sat:
		return fmt.Sprint("sat ", answer.Values), nil
	}
	return "unsat", nil
}

func wantAnswer(t testing.TB, p *Pool, q Query, want string) {
	t.Helper()
	if got, err := solveWithin(p, time.Minute, q); got != want {
		t.Errorf("%.200s: got %q (%v), want %q", q.Script, got, err, want)
	}
}

func wantError(t *testing.T, p *Pool, q Query, want error, detail string) {
	t.Helper()
	limit := time.Minute
	if errors.Is(want, ErrTimeout) {
		limit = 200 * time.Millisecond
	}
	if got, err := solveWithin(p, limit, q); !errors.Is(err, want) || !strings.Contains(err.Error(), detail) {
		t.Errorf("got %q and error %q, want %q with %q", got, err, want, detail)
	}
}

func forEachSolver(t *testing.T, test func(*testing.T, *Pool)) {
	for _, name := range realSolvers {
		t.Run(name, func(t *testing.T) { test(t, newPool(t, Config{Command: name, Workers: 2})) })
	}
}

// The queries reuse names and contradict each other, so each must get a clean context.
func TestAnswers(t *testing.T) {
	cases := []struct {
		query Query
		want  string
	}{
		{contradiction, "unsat"},
		{Query{}, "sat []"},
		{Query{Script: byteX + "(assert (= (bvmul x #x03) #x01)) ; no last newline", Values: []string{"x"}}, "sat [171]"},
		{Query{Script: byteX + "(assert (= (bvudiv #x05 x) #xff))", Values: []string{"x"}}, "sat [0]"},
		{Query{
			Script: "(declare-const x Bool)(declare-const |a b| (_ BitVec 101))(assert x)(assert (= (bvnot |a b|) (_ bv0 101)))",
			Values: []string{"|a b|", "x"},
		}, "sat [2535301200456458802993406410751 1]"},
		{Query{Script: floatX + "(assert (fp.isZero x))(assert (fp.isNegative x))", Values: []string{"b"}, Floats: true}, "sat [2147483648]"},
		{Query{Script: floatX + "(assert (fp.lt (fp.abs x) x))", Floats: true}, "unsat"},
		{Query{Script: floatX + "(assert (distinct b (bvneg b) (bvnot b)))(assert (fp.isNormal x))", Floats: true}, "sat []"},
		// SMT-LIB leaves these results open, so no proof may rest on one.
		{Query{Script: floatX + "(assert (fp.isNaN x))(assert (= ((_ fp.to_sbv 8) RTZ x) #x05))", Floats: true}, "sat []"},
		{Query{Script: floatX + "(assert (= b #x00000000))(assert (fp.isNegative (fp.min x (fp.neg x))))", Floats: true}, "sat []"},
		{Query{Script: floatX + "(assert (= b #x00000000))(assert (fp.isPositive (fp.min x (fp.neg x))))", Floats: true}, "sat []"},
		{Query{Script: floatX + "(assert (= b #x40200000))(assert (distinct ((_ fp.to_sbv 8) RTZ x) #x02))", Floats: true}, "unsat"},
	}
	forEachSolver(t, func(t *testing.T, p *Pool) {
		for _, c := range cases {
			wantAnswer(t, p, c.query, c.want)
		}
	})
}

func TestUnconstrainedConstantsHaveValues(t *testing.T) {
	forEachSolver(t, func(t *testing.T, p *Pool) {
		for _, floats := range []bool{false, true} {
			answer, err := p.Solve(t.Context(), Query{Script: byteX + "(declare-const c Bool)", Values: []string{"x", "c"}, Floats: floats})
			if err != nil || len(answer.Values) != 2 {
				t.Errorf("got %v, %v", answer, err)
			}
		}
	})
}

func TestHalfNeedsAnOptionInCVC5(t *testing.T) {
	q := Query{Script: "(declare-const x Float16)(assert (fp.lt (fp.abs x) x))", Floats: true}
	wantAnswer(t, newPool(t, Config{Command: "z3"}), q, "unsat")
	wantAnswer(t, newPool(t, Config{Command: "cvc5 --fp-exp"}), q, "unsat")
	wantError(t, newPool(t, Config{Command: "cvc5"}), q, ErrRefused, "")
}

// Z3 skips a bad command and goes on, so its verdict would be on another query.
func TestBadScriptCostsOnlyItsOwnAnswer(t *testing.T) {
	forEachSolver(t, func(t *testing.T, p *Pool) {
		wantError(t, p, Query{Script: contradiction.Script + "(assert undeclared)"}, ErrRefused, "undeclared")
		wantError(t, p, Query{Script: strings.Repeat("(assert undeclared)\n", 50_000)}, ErrRefused, "undeclared")
		wantError(t, p, Query{Script: byteX, Values: []string{"undeclared"}}, ErrRefused, "undeclared")
		wantAnswer(t, p, contradiction, "unsat")
	})
}

func TestTimeoutCostsOnlyItsOwnAnswer(t *testing.T) {
	forEachSolver(t, func(t *testing.T, p *Pool) {
		wantError(t, p, endless, ErrTimeout, "")
		wantAnswer(t, p, contradiction, "unsat")
	})
}

func TestLimitOnWorkCostsOnlyItsOwnAnswer(t *testing.T) {
	limited := endless
	limited.Work = 1000
	forEachSolver(t, func(t *testing.T, p *Pool) {
		wantError(t, p, limited, ErrUnknown, "")
		wantAnswer(t, p, Query{Script: floatX + "(assert (fp.lt (fp.mul RNE x x) (_ +zero 8 24)))", Floats: true}, "unsat")
	})
}

func TestSolverMayCarryItsVersionInItsName(t *testing.T) {
	z3, err := exec.LookPath("z3")
	if err != nil {
		t.Fatal(err)
	}
	link := filepath.Join(t.TempDir(), "z3-5.1")
	if err := os.Symlink(z3, link); err != nil {
		t.Fatal(err)
	}
	wantAnswer(t, newPool(t, Config{Command: link}), contradiction, "unsat")
}

func TestRealSolverIsHeldToItsMemory(t *testing.T) {
	wide := Query{Script: `(declare-const p (_ BitVec 4000))(declare-const q (_ BitVec 4000))
		(assert (bvugt (bvurem (bvmul p q) (bvadd p q)) (bvmul p p)))`}
	p := newPool(t, Config{Command: "z3", MemoryMB: 150})
	wantError(t, p, wide, ErrMemory, "over 150 MB")
	wantAnswer(t, p, contradiction, "unsat")
}

func TestConcurrentQueriesGetTheirOwnAnswers(t *testing.T) {
	forEachSolver(t, func(t *testing.T, p *Pool) {
		var all sync.WaitGroup
		for i := range 30 {
			q := Query{Script: fmt.Sprintf("%s(assert (= x (_ bv%d 8)))", byteX, i), Values: []string{"x"}}
			all.Go(func() { wantAnswer(t, p, q, fmt.Sprintf("sat [%d]", i)) })
		}
		all.Wait()
		if len(p.idle) > 2 {
			t.Errorf("got %d workers", len(p.idle))
		}
	})
}

func BenchmarkWarmQuery(b *testing.B) {
	for _, name := range realSolvers {
		for kind, q := range map[string]Query{
			"bits":   {Script: byteX + "(assert (bvult (bvor x #x10) (bvand x #x31)))"},
			"floats": {Script: floatX + "(assert (fp.lt (fp.abs x) x))", Floats: true},
		} {
			b.Run(name+"/"+kind, func(b *testing.B) {
				p := newPool(b, Config{Command: name})
				wantAnswer(b, p, q, "unsat")
				for b.Loop() {
					wantAnswer(b, p, q, "unsat")
				}
			})
		}
	}
}
