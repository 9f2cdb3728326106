// Command fpverify proves that a floating-point rewrite of LLVM IR is correct,
// or shows the input that breaks it.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"fpverify/internal/report/display"
	"fpverify/internal/system/gctune"
)

// version is set for a release with -ldflags "-X main.version=…".
var version = "devel"

// An exitStatus ends a command that has already said all there is to say.
type exitStatus int

// The exit statuses.
const (
	exitProved      exitStatus = 0
	exitInvalid     exitStatus = 1
	exitBadInput    exitStatus = 2
	exitUndecided   exitStatus = 3
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	gctune.Relax()
	os.Exit(int(execute(os.Args)))
}

func execute(args []string) exitStatus {
	// With SIGPIPE caught, a closed pipe is a failed write, and the solver is shut down in order.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once

	asAlive := strings.TrimSuffix(filepath.Base(args[0]), ".exe") == "alive-tv"
	root := newRootCommand(asAlive)
	root.SetArgs(doubleDashes(root, args[1:]))
	err := root.ExecuteContext(ctx)

	var status exitStatus
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil || errors.As(err, &status):
		return status
	}
	complain(os.Stderr, err.Error())
	if asAlive {
		return aliveError
	}
	return exitBadInput
}

// complain ignores a failed write, as there is nowhere left to report it.
func complain(stderr io.Writer, message string) {
	_, _ = fmt.Fprintln(stderr, "fpverify:", display.Lines(message))
}
