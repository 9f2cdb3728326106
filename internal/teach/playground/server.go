// Package playground serves the page on which people try rewrites and take lessons, and answers
// its questions with the verifier. A request reads no file and picks no program to run.
package playground

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"fpverify/internal/teach/lesson"
	"fpverify/smt"
)

//go:embed web/*.html web/*.css web/*.js web/*.svg web/third_party/libraries.js web/third_party/LICENSES.txt
var web embed.FS

// DefaultTimeout limits the work on one request.
const DefaultTimeout = 5 * time.Second

const (
	maxRequestBytes = 32 << 10
	maxHeaderBytes  = 16 << 10
	transferTimeout = 10 * time.Second
	idleTimeout     = 2 * time.Minute
)

// Config is what the person who starts the server decides.
type Config struct {
	Lessons []*lesson.Lesson
	// Hosts are the names that the server goes by, beside localhost and its addresses.
	Hosts   []string
	Solver  *smt.Pool
	Cores   int
	Timeout time.Duration
}

// A Server is the playground.
type Server struct {
	Config
	quick, slow *lane
}

// New returns a server.
func New(config Config) *Server {
	s := &Server{Config: config}
	s.quick, s.slow = newLanes(config)
	return s
}

// Serve answers on a listener until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s.handler(), MaxHeaderBytes: maxHeaderBytes, ReadTimeout: transferTimeout, IdleTimeout: idleTimeout,
		WriteTimeout: quickTries*s.quick.longest() + s.slow.longest() + transferTimeout,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *Server) handler() http.Handler {
	page, _ := fs.Sub(web, "web") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /api/catalog", func(w http.ResponseWriter, _ *http.Request) { reply(w, s.catalog(), nil) })
	mux.Handle("POST /api/check", endpoint(s.check))
	mux.Handle("POST /api/trace", endpoint(s.trace))
	mux.Handle("POST /api/models", endpoint(s.models))
	mux.Handle("POST /api/suggest", endpoint(s.suggest))
	mux.Handle("POST /api/mark", endpoint(s.mark))

	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The editor component writes style elements, with its icons in them.
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		switch {
		case !s.goesBy(r.Host):
			reply(w, nil, refuse(http.StatusMisdirectedRequest, "this server does not go by the name %q; start it with --allow-host", r.Host))
		case origins.Check(r) != nil:
			reply(w, nil, refuse(http.StatusForbidden, "this server answers only its own page"))
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

// goesBy keeps out a page whose own name has been pointed at this server. An address cannot be.
func (s *Server) goesBy(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	is := func(name string) bool { return strings.EqualFold(name, host) }
	return err == nil || is("localhost") || host != "" && slices.ContainsFunc(s.Hosts, is)
}

// A refusal is a request that the server will not work on, and why.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// endpoint serves a function from JSON to JSON.
func endpoint[In, Out any](answer func(context.Context, In) (Out, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var in In
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			err = refuse(http.StatusRequestEntityTooLarge, "the playground takes at most %d KiB; use the command line for more", maxRequestBytes>>10)
		} else if err == nil {
			err = json.Unmarshal(body, &in)
		}
		if err != nil {
			reply(w, nil, err)
			return
		}
		out, err := answer(r.Context(), in)
		reply(w, out, err)
	}
}

// reply sends the answer, or else the error. A mistake in what the user typed is an answer too.
func reply(w http.ResponseWriter, answer any, err error) {
	status := http.StatusOK
	if mistakes, ok := errors.AsType[mistakes](err); ok {
		answer = map[string]any{"mistakes": mistakes}
	} else if err != nil {
		answer, status = map[string]string{"error": err.Error()}, http.StatusBadRequest
		if r, ok := errors.AsType[*refusal](err); ok {
			status = r.status
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // fails only if the client has gone
}
