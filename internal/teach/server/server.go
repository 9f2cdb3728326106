// Package server serves the playground over HTTP. A request reads no file and picks no program to run.
package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"fpverify/internal/teach/lesson"
	"fpverify/internal/teach/playground"
	"fpverify/internal/teach/site"
	"fpverify/smt"
)

const (
	maxHeaderBytes  = 16 << 10
	transferTimeout = 10 * time.Second
	idleTimeout     = 2 * time.Minute
)

// Config is what the person who starts the server decides.
type Config struct {
	Lessons []*lesson.Lesson
	// Hosts are the names that the server goes by, beside localhost and its addresses.
	Hosts   []string
	Solver  smt.Solver
	Cores   int
	Timeout time.Duration
}

// A Server is the playground.
type Server struct {
	playground.Playground
	hosts       []string
	files       func() (map[string][]byte, error)
	quick, slow *lane
}

// New returns a server.
func New(config Config) *Server {
	s := &Server{hosts: config.Hosts}
	s.Playground = playground.Playground{Lessons: config.Lessons, Schedule: s.schedule}
	s.files = sync.OnceValues(func() (map[string][]byte, error) { return site.Files(s.Catalog()) })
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
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", s.servePage)
	mux.HandleFunc("GET /api/catalog", func(w http.ResponseWriter, _ *http.Request) { reply(w, s.Catalog(), nil) })
	for name, answer := range s.Endpoints() {
		mux.Handle("POST /api/"+name, endpoint(answer))
	}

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

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	files, err := s.files()
	if data, found := files[name]; err != nil {
		reply(w, nil, refuse(http.StatusInternalServerError, "%v", err))
	} else if found {
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	} else {
		http.NotFound(w, r)
	}
}

// goesBy keeps out a page whose own name has been pointed at this server. An address cannot be.
func (s *Server) goesBy(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	is := func(name string) bool { return strings.EqualFold(name, host) }
	return err == nil || is("localhost") || host != "" && slices.ContainsFunc(s.hosts, is)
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

func endpoint(answer playground.Endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var out any
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, playground.MaxRequestBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			err = refuse(http.StatusRequestEntityTooLarge, "%v", playground.ErrTooLarge)
		} else if err == nil {
			out, err = answer(r.Context(), body)
		}
		reply(w, out, err)
	}
}

// reply sends the answer, or else the error.
func reply(w http.ResponseWriter, answer any, err error) {
	status := http.StatusOK
	if err != nil {
		answer, status = map[string]string{"error": err.Error()}, http.StatusBadRequest
		if r, ok := errors.AsType[*refusal](err); ok {
			status = r.status
		} else if errors.Is(err, playground.ErrNoLesson) {
			status = http.StatusNotFound
		}
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // fails only if the client has gone
}
