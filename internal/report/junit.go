package report

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"fpverify/internal/report/display"
)

// junitWriter writes one suite with a case for each pair. An undecided pair is an error, not a
// skip, since it is no pass.
type junitWriter struct {
	out   io.Writer
	opts  Options
	suite junitSuite
}

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr,omitempty"`
	Line    int         `xml:"line,attr,omitempty"`
	Seconds string      `xml:"time,attr,omitempty"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (w *junitWriter) Write(e *Entry) error {
	opts, result, file := w.opts, e.decisive(), display.Line(e.File)
	opts.Color = false
	test := junitCase{
		Name: display.Line(e.title()), Class: file, File: file, Line: e.Line,
		Seconds: strconv.FormatFloat(e.Result.Elapsed.Seconds(), 'f', 6, 64),
	}
	fault := &junitFault{string(result.Verdict), display.Line(result.Reason), Describe(e, opts)}
	switch e.Outcome() {
	case Fails:
		test.Failure = fault
		w.suite.Failures++
	case Undecided:
		test.Error = fault
		w.suite.Errors++
	case Holds:
		test.Output = fault.Text
	}
	w.suite.Cases = append(w.suite.Cases, test)
	return nil
}

func (w *junitWriter) Fail(cause error) error {
	first, _, _ := strings.Cut(cause.Error(), "\n")
	fault := &junitFault{"input", display.Line(first), display.Lines(cause.Error())}
	w.suite.Cases = append(w.suite.Cases, junitCase{Name: fault.Message, Class: "input", Error: fault})
	w.suite.Errors++
	return nil
}

func (w *junitWriter) Close(Tally, bool) error {
	w.suite.Name, w.suite.Tests = "fpverify", len(w.suite.Cases)
	document, err := xml.MarshalIndent(junitSuites{Suite: w.suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w.out, xml.Header+string(document)+"\n")
	return err
}
