//go:build js && wasm

// Wasm is the playground's verifier for a browser. web/workers/verifier.js starts it.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"
	"syscall/js"

	"fpverify/internal/teach/playground"
	"fpverify/internal/verdict"
	"fpverify/smt"
)

// absentSolver gives the reason why a pair that reaches the solver stays undecided.
type absentSolver struct{}

func (absentSolver) Solve(context.Context, smt.Query) (smt.Reply, error) {
	return smt.Reply{}, errors.New("this pair needs an external solver, which a browser cannot run")
}

// heapBeforeCollecting spares small checks the collector, which here has no core of its own.
const heapBeforeCollecting = 400

func main() {
	debug.SetGCPercent(heapBeforeCollecting)
	host := js.Global().Get("host")
	p := playground.Playground{Schedule: playground.AtOnce(verdict.Options{Timeout: playground.DefaultTimeout, Solver: absentSolver{}})}
	if err := json.Unmarshal([]byte(host.Get("lessons").String()), &p.Lessons); err != nil {
		panic(err)
	}
	endpoints := p.Endpoints()
	host.Call("ready", js.FuncOf(func(_ js.Value, args []js.Value) any {
		name, request := args[0].String(), args[1].String()
		// A callback must not wait for anything, and a check may.
		go func() { host.Call("reply", answer(endpoints[name], request)) }()
		return nil
	}))
	select {}
}

// answer returns the JSON that a server would.
func answer(endpoint playground.Endpoint, request string) string {
	out, err := endpoint(context.Background(), []byte(request))
	if err != nil {
		out = map[string]string{"error": err.Error()}
	}
	text, err := json.Marshal(out)
	if err != nil {
		return fmt.Sprintf(`{"error":%q}`, err)
	}
	return string(text)
}
