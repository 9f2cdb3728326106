// Command loosen checks the tests of the rewrite rules. It drops each side condition in turn, and
// reports those that no test misses. Run it from the root of the repository.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A mutant is a file with one condition replaced.
type mutant struct {
	file, place, condition, text string
}

func main() {
	count := flag.Int("n", 0, "try this many conditions, not all")
	seed := flag.Uint64("seed", 1, "which ones -n picks")
	match := flag.String("match", "", "try only the conditions whose place has this text")
	flag.Parse()
	log.SetFlags(0)

	files, _ := filepath.Glob("smt/internal/term/rules_*.go")
	var mutants []mutant
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			mutants = append(mutants, mutantsOf(file, *match)...)
		}
	}
	if len(mutants) == 0 {
		log.Fatal("no conditions found; run from the root of the repository")
	}
	if outcome := try(mutant{file: mutants[0].file}); outcome != "missed" {
		log.Fatal("the tests must pass as they are")
	}
	if *count > 0 {
		rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
		mutants = mutants[:min(*count, len(mutants))]
	}
	outcomes := map[string]int{}
	for _, m := range mutants {
		outcome := try(m)
		if outcomes[outcome]++; outcome != "caught" {
			fmt.Printf("%s: %s: %s\n", m.place, outcome, m.condition)
		}
	}
	fmt.Printf("%d conditions: %d caught, %d missed\n", len(mutants), outcomes["caught"], outcomes["missed"])
	if outcomes["caught"] < len(mutants) {
		os.Exit(1)
	}
}

// harmless lists, as "function: condition", those that have no bearing on truth.
//
//go:embed harmless.txt
var harmless string

// mutantsOf loosens each test that a rule makes before it fires.
func mutantsOf(file, match string) (mutants []mutant) {
	text, err := os.ReadFile(file)
	if err != nil {
		log.Fatal(err)
	}
	set := token.NewFileSet()
	tree, err := parser.ParseFile(set, file, text, 0)
	if err != nil {
		log.Fatal(err)
	}
	var function string
	var loosen func(e ast.Expr, refuses bool)
	loosen = func(e ast.Expr, refuses bool) {
		split, neutral := token.LAND, "true || "
		if refuses {
			split, neutral = token.LOR, "false && "
		}
		if b, ok := e.(*ast.BinaryExpr); ok && b.Op == split {
			loosen(b.X, refuses)
			loosen(b.Y, refuses)
			return
		}
		start, end := set.Position(e.Pos()), set.Position(e.End())
		condition := string(text[start.Offset:end.Offset])
		if strings.Contains(start.String(), match) && !strings.Contains(harmless, "\n"+function+": "+condition+"\n") {
			changed := fmt.Sprintf("%s(%s(%s))%s", text[:start.Offset], neutral, condition, text[end.Offset:])
			mutants = append(mutants, mutant{file, start.String(), function + ": " + condition, changed})
		}
	}
	ast.Inspect(tree, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			function = n.Name.Name
		case *ast.IfStmt:
			loosen(n.Cond, givesUp(n.Body.List))
		case *ast.SwitchStmt:
			for _, clause := range n.Body.List {
				if c := clause.(*ast.CaseClause); n.Tag == nil && len(c.List) == 1 {
					loosen(c.List[0], givesUp(c.Body))
				}
			}
		case *ast.ReturnStmt:
			if b, ok := n.Results[0].(*ast.BinaryExpr); ok && (b.Op == token.LAND || b.Op == token.GEQ) {
				loosen(b, false)
			}
		}
		return true
	})
	return mutants
}

// givesUp reports whether a branch gives up on the rewrite.
func givesUp(body []ast.Stmt) bool {
	if len(body) == 0 {
		return true
	}
	switch s := body[0].(type) {
	case *ast.BranchStmt:
		return true
	case *ast.ReturnStmt:
		name, ok := s.Results[0].(*ast.Ident)
		return ok && (name.Name == "nil" || name.Name == "false")
	}
	return false
}

// try runs the rules' tests on a mutant, or on the code as it is if the mutant has no text.
func try(m mutant) string {
	dir, err := os.MkdirTemp("", "loosen")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	changed, overlay, replace := filepath.Join(dir, "rules.go"), filepath.Join(dir, "overlay.json"), map[string]string{}
	if m.text != "" {
		replace[m.file] = changed
	}
	spec, _ := json.Marshal(map[string]any{"Replace": replace})
	for path, content := range map[string][]byte{changed: []byte(m.text), overlay: spec} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			log.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, "go", "test", "-overlay", overlay, "-vet=off", "-failfast", "-run", "Rule|Random|Round|Multiples", "./smt/internal/term").CombinedOutput()
	switch {
	case err == nil:
		return "missed"
	case ctx.Err() != nil || strings.Contains(string(output), "[build failed]"):
		return "not tried"
	}
	return "caught"
}
