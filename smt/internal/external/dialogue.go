package external

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxReply bounds what a solver may print for one query, in bytes.
const maxReply = 16 << 20

// dialogue speaks SMT-LIB with one solver.
//
// Each step ends by echoing a marker that was never used before, and every line
// up to that marker must be accounted for. So an answer cannot belong to another
// query, nor to a script of which the solver skipped a part.
type dialogue struct {
	dialect dialect
	input   io.Writer
	budget  *io.LimitedReader
	lines   *bufio.Reader
	queries int
}

func newDialogue(d dialect, input io.Writer, output io.Reader) *dialogue {
	budget := &io.LimitedReader{R: output}
	return &dialogue{dialect: d, input: input, budget: budget, lines: bufio.NewReader(budget)}
}

func (d *dialogue) ask(q Query) (Answer, error) {
	d.queries++
	d.budget.N = maxReply
	verdict, err := d.check(q)
	switch {
	case err != nil:
		return Answer{}, err
	case verdict == "unknown":
		return Answer{}, ErrUnknown
	case verdict == "unsat":
		return Answer{}, nil
	case len(q.Values) == 0:
		return Answer{Sat: true}, nil
	}
	reply, err := d.getValues(q.Values)
	if err != nil {
		return Answer{}, err
	}
	values, ok := parseValues(reply, q.Values)
	if !ok {
		return Answer{}, unexpected(reply)
	}
	return Answer{Sat: true, Values: values}, nil
}

// check returns sat, unsat or unknown.
func (d *dialogue) check(q Query) (string, error) {
	loaded, checked := d.marker("loaded"), d.marker("checked")
	d.send(d.dialect.opening(q, d.queries == 1) + q.Script + loaded.echo() + d.dialect.check(q) + checked.echo())
	line, err := d.readLine()
	// A solver may acknowledge the commands up to the one that tells it not to.
	for err == nil && line == "success" {
		line, err = d.readLine()
	}
	if err != nil {
		return "", err
	}
	if !loaded.is(line) {
		return "", unexpected(line)
	}
	verdict, err := d.readLine()
	if err != nil {
		return "", err
	}
	if verdict != "sat" && verdict != "unsat" && verdict != "unknown" {
		return "", unexpected(verdict)
	}
	if line, err = d.readLine(); err != nil {
		return "", err
	}
	if !checked.is(line) {
		return "", unexpected(line)
	}
	return verdict, nil
}

func (d *dialogue) getValues(names []string) (string, error) {
	end := d.marker("valued")
	d.send("(get-value (" + strings.Join(names, " ") + "))" + end.echo())
	var reply strings.Builder
	for {
		line, err := d.readLine()
		switch {
		case err != nil:
			return "", err
		case end.is(line):
			return reply.String(), nil
		case strings.HasPrefix(line, "(error \""):
			return "", unexpected(line)
		}
		reply.WriteString(line)
		reply.WriteByte(' ')
	}
}

// send does not wait, since a solver that complains of a long script blocks until
// it is heard. Each text ends in an echo, so a failed write shows as a missing marker.
func (d *dialogue) send(text string) {
	go func() { _, _ = io.WriteString(d.input, text) }()
}

// readLine returns the next line that is not blank.
func (d *dialogue) readLine() (string, error) {
	for {
		line, err := d.lines.ReadString('\n')
		switch line = strings.TrimSpace(line); {
		case errors.Is(err, io.EOF) && d.budget.N == 0:
			return "", fmt.Errorf("%w: more than %d MB of output", ErrNonsense, maxReply>>20)
		case err != nil:
			return "", ErrCrash
		case line != "":
			return line, nil
		}
	}
}

type marker string

func (d *dialogue) marker(step string) marker {
	return marker(fmt.Sprintf("fpverify-%d-%s", d.queries, step))
}

func (m marker) echo() string { return "\n(echo \"" + string(m) + "\")\n" }

// is allows for Z3, which echoes without the standard's quotes.
func (m marker) is(line string) bool { return strings.Trim(line, `"`) == string(m) }

// unexpected returns the error for a reply that has no place in the dialogue.
func unexpected(reply string) error {
	message, isError := strings.CutPrefix(reply, "(error ")
	switch {
	case isError && mentionsMemory(message):
		return ErrMemory
	case isError:
		return fmt.Errorf("%w: %s", ErrRefused, excerpt(strings.Trim(message, `")`)))
	}
	return fmt.Errorf("%w: %s", ErrNonsense, excerpt(reply))
}

func mentionsMemory(message string) bool {
	return strings.Contains(message, "out of memory") || strings.Contains(message, "bad_alloc")
}

// excerpt makes a solver's words short, and safe for a terminal.
func excerpt(text string) string { return fmt.Sprintf("%.200q", text) }
