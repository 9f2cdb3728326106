// Package playground answers the questions of the page on which people try rewrites and take
// lessons. It reads no file and knows no network, so it runs in a server and in a browser alike.
package playground

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"fpverify/internal/teach/lesson"
	"fpverify/internal/verdict"
)

const (
	// DefaultTimeout limits the work on one question.
	DefaultTimeout = 5 * time.Second
	// QuickTimeout is enough for nearly every check.
	QuickTimeout = 200 * time.Millisecond
	// Overtime is for what follows a verdict, such as the run that is pictured.
	Overtime = 500 * time.Millisecond
)

// A Playground has lessons, and a way to run the verifier.
type Playground struct {
	Lessons []*lesson.Lesson
	// Schedule runs a job, and may run it again with better means if that did not settle it.
	Schedule func(context.Context, Job) error
}

// A Job does a question's work by the context's deadline, and reports whether that settled it.
type Job func(context.Context, verdict.Options) (settled bool)

// Run does the job now, with the options' solver and time.
func (j Job) Run(ctx context.Context, opts verdict.Options) (settled bool) {
	ctx, cancel := context.WithTimeout(ctx, opts.Timeout+Overtime)
	defer cancel()
	opts.Cores, opts.MaxTerms = 1, maxTerms
	return j(ctx, opts)
}

// AtOnce is the Schedule of a playground that has one user.
func AtOnce(opts verdict.Options) func(context.Context, Job) error {
	return func(ctx context.Context, job Job) error {
		job.Run(ctx, opts)
		return nil
	}
}

// An Endpoint answers a request in JSON. A mistake in what the user typed is an answer too.
type Endpoint func(ctx context.Context, request []byte) (answer any, err error)

// Endpoints returns what the page can ask, by name.
func (p *Playground) Endpoints() map[string]Endpoint {
	return map[string]Endpoint{
		"check": endpoint(p.check), "trace": endpoint(p.trace), "models": endpoint(p.models),
		"suggest": endpoint(p.suggest), "mark": endpoint(p.mark), "split": endpoint(p.split), "review": endpoint(p.review),
	}
}

func endpoint[In, Out any](answer func(context.Context, In) (Out, error)) Endpoint {
	return func(ctx context.Context, request []byte) (any, error) {
		if len(request) > MaxRequestBytes {
			return nil, ErrTooLarge
		}
		var in In
		if err := json.Unmarshal(request, &in); err != nil {
			return nil, err
		}
		out, err := answer(ctx, in)
		if mistakes, ok := errors.AsType[mistakes](err); ok {
			return map[string]any{"mistakes": mistakes}, nil
		}
		return out, err
	}
}
