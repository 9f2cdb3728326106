package external

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/shlex"
)

const installHint = "install Z3 with `apt install z3`, `brew install z3` or `conda install -c conda-forge z3-solver`, " +
	"or name another solver with --solver"

// program is a solver that is installed.
type program struct {
	name    string
	path    string
	args    []string
	dialect dialect
}

func findProgram(command string) (program, error) {
	words, err := splitCommand(command)
	if err != nil {
		return program{}, fmt.Errorf("cannot read the solver command %q: %w", command, err)
	}
	if len(words) > 0 {
		prog, err := lookUp(words[0], words[1:])
		if err != nil {
			return program{}, fmt.Errorf("%w (%w); %s", ErrMissing, err, installHint)
		}
		return prog, nil
	}
	for _, name := range []string{"z3", "cvc5", "bitwuzla"} {
		if prog, err := lookUp(name, nil); err == nil {
			return prog, nil
		}
	}
	return program{}, fmt.Errorf("%w; %s", ErrMissing, installHint)
}

// splitCommand keeps the backslashes of Windows paths from being read as escapes.
func splitCommand(command string) ([]string, error) {
	return shlex.Split(filepath.ToSlash(command))
}

func lookUp(file string, args []string) (program, error) {
	path, err := exec.LookPath(file)
	name := strings.TrimSuffix(filepath.Base(file), ".exe")
	d := dialectOf(name)
	return program{name: name, path: path, args: append(d.args, args...), dialect: d}, err
}
