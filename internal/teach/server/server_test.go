package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"fpverify/docs/lessons"
	"fpverify/internal/teach/lesson"
	"fpverify/internal/teach/playground"
	"fpverify/internal/verdict"
	"fpverify/smt"
)

// start serves the built-in lessons on a free port of loopback until the test ends.
func start(t testing.TB, config Config) (s *Server, url string) {
	var err error
	if config.Lessons, err = lesson.Load(lessons.Files); err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config.Solver = smt.NewPool(smt.Config{Workers: config.Cores})
	s = New(config)
	stopped := make(chan error)
	go func() { stopped <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		if err := <-stopped; err != nil {
			t.Error(err)
		}
		config.Solver.(*smt.Pool).Close()
	})
	return s, "http://" + listener.Addr().String() + "/"
}

func patient() Config { return Config{Cores: 2, Timeout: time.Minute} }

// post returns the status and the body of an answer.
func post(ctx context.Context, url string, request any) (int, string, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return 0, "", err
	}
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	return response.StatusCode, string(answer), err
}

type question struct {
	Source   string   `json:"source"`
	Target   string   `json:"target"`
	NaN      string   `json:"nan"`
	Denormal string   `json:"denormal"`
	Inputs   []string `json:"inputs"`
}

func unary(t, body string) string {
	return fmt.Sprintf("define %s @f(%[1]s %%x) {\n  %s\n  ret %[1]s %%r\n}", t, body)
}

var (
	negation    = unary("half", "%r = fneg half %x")
	subtraction = unary("half", "%r = fsub half -0.0, %x")
)

// endless asks whether 2^127 - 1 is prime, which no step of the verifier settles in time.
func endless() question {
	return question{
		Source: `define i1 @src(i64 %x, i64 %y) {
			%a = zext i64 %x to i128
			%b = zext i64 %y to i128
			%product = mul i128 %a, %b
			%r = icmp eq i128 %product, 170141183460469231731687303715884105727
			ret i1 %r
		}`,
		Target: "define i1 @tgt(i64 %x, i64 %y) { ret i1 false }",
	}
}

func TestAnswers(t *testing.T) {
	_, url := start(t, patient())
	pair := question{Source: negation, Target: subtraction}
	with := func(change func(*question)) question {
		q := pair
		change(&q)
		return q
	}
	source := func(text string) question { return with(func(q *question) { q.Source = text }) }
	inputs := func(texts ...string) question { return with(func(q *question) { q.Inputs = texts }) }
	vector := unary("<2 x half>", "%r = fneg <2 x half> %x")
	pointer := "define half @f(ptr %p, half %x) { ret half %x }"
	for _, c := range []struct {
		endpoint string
		request  any
		status   int
		want     string
	}{
		{"check", pair, 200, `"verdict":"invalid"`},
		{"check", question{Source: subtraction, Target: negation}, 200, `"NaN payload: unchanged from operand 2"`},
		{"check", source("\ufeff```llvm\r\n" + subtraction + "\r\n```"), 200, `"verdict":"valid"`},
		{"check", question{Source: subtraction, Target: negation, Denormal: "preserve-sign"}, 200, `"verdict":"invalid"`},
		{"check", question{Source: subtraction, Target: negation, NaN: "any"}, 200, `{"role":"payload","bits":"?????????"}`},
		{"trace", inputs("1.5"), 200, `"matches":true`},
		{"trace", inputs("0b0111110000000001"), 200, `"matches":false`},
		{"trace", question{Source: vector, Target: vector, Inputs: []string{"poison", "2"}}, 200, `"constant":"0xc000"`},
		{"trace", question{Source: pointer, Target: pointer, Inputs: []string{"2"}}, 200, `"constant":"0x4000"`},
		{"models", pair, 200, `"nan":"drop-payload"`},
		{"suggest", pair, 200, `fneg nnan half %x`},

		{"check", source(unary("half", `%"é😀" = fneg half %y`)), 200, `{"side":"source","line":2,"column":21,`},
		{"check", source(""), 200, "the source defines no function"},
		{"check", source(negation + "\n=>\n" + negation), 200, "its own editor"},
		{"check", source(unary("float", "%r = fneg float %x")), 200, "the signature changes"},
		{"check", with(func(q *question) { q.NaN = "all" }), 200, "there is no NaN model"},
		{"check", with(func(q *question) { q.Denormal = `"` }), 200, "there is no denormal mode"},
		{"trace", inputs(), 200, "takes 1 values, not 0"},
		{"trace", inputs("undef"), 200, "not undef"},
		{"trace", inputs("0x12345"), 200, "does not fit"},
		{"mark", map[string]string{"lesson": "../bits"}, 404, "there is no lesson"},
		{"check", []int{1}, 400, `"error"`},

		{"check", source(strings.Repeat(" ", playground.MaxRequestBytes)), 413, "at most 32 KiB"},
		{"check", source(unary("<17 x half>", "%r = fneg <17 x half> %x")), 200, "at most 16 lanes"},
		{"check", source(unary("[99999999 x {}]", "%r = freeze [99999999 x {}] %x")), 200, "at most 16 lanes"},
		{"check", source(unary("half", "%wide = fptoui half %x to i129\n%r = fneg half %x")), 200, "of 128 bits"},
		{"check", source(unary("half", strings.Repeat("fneg half %x\n", 200)+"%r = fneg half %x")), 200, "at most 200 instructions"},
	} {
		status, body, err := post(t.Context(), url+"api/"+c.endpoint, c.request)
		if err != nil || status != c.status || !strings.Contains(body, c.want) {
			t.Errorf("%s %.200v: got %d %.600s, %v; want %d %s", c.endpoint, c.request, status, body, err, c.status, c.want)
		}
	}
}

// The handler is called directly, so no name is looked up and no connection is made.
func TestHostAndOrigin(t *testing.T) {
	handler := New(Config{Cores: 1, Timeout: time.Minute, Hosts: []string{"lab.test"}}).handler()
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"localhost:8754", "http://localhost:8754", 200},
		{"127.0.0.1:8754", "", 200},
		{"[::1]:8754", "http://[::1]:8754", 200},
		{"LAB.test", "http://LAB.test", 200},
		{"other.test:8754", "http://other.test:8754", 421},
		{"localhost.other.test", "", 421},
		{"", "", 421},
		{"localhost:8754", "http://other.test", 403},
		{"localhost:8754", "http://localhost:9", 403},
		{"localhost:8754", "null", 403},
	} {
		r, w := httptest.NewRequest(http.MethodPost, "/api/check", strings.NewReader("{}")), httptest.NewRecorder()
		if r.Host = c.host; c.origin != "" {
			r.Header.Set("Origin", c.origin)
		}
		if handler.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("Host %q, Origin %q: got %d %s, want %d", c.host, c.origin, w.Code, w.Body, c.want)
		}
	}
}

// await waits for a condition that other goroutines bring about.
func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting until ", what)
		}
	}
}

func TestSlowPairsHoldUpOnlyEachOther(t *testing.T) {
	s, url := start(t, Config{Cores: 2, Timeout: time.Hour})
	ctx, abandon := context.WithCancel(t.Context())
	defer abandon()
	for range cap(s.slow.admitted) {
		go func() { _, _, _ = post(ctx, url+"api/check", endless()) }()
	}
	await(t, "the slow lane is full", func() bool { return len(s.slow.admitted) == cap(s.slow.admitted) })

	if status, body, err := post(ctx, url+"api/check", endless()); status != 503 || !strings.Contains(body, "16 checks are waiting") {
		t.Errorf("one slow pair too many: got %d %s, %v", status, body, err)
	}
	if _, body, err := post(ctx, url+"api/check", question{Source: subtraction, Target: negation}); !strings.Contains(body, `"verdict":"valid"`) {
		t.Errorf("a quick pair: got %s, %v", body, err)
	}
	abandon()
	await(t, "the abandoned checks have stopped", func() bool { return len(s.slow.admitted)+len(s.quick.admitted) == 0 })
}

func TestAStalledJobStaysInTheQuickLane(t *testing.T) {
	s, tries := New(Config{Cores: 1, Timeout: time.Millisecond}), 0
	err := s.schedule(t.Context(), func(_ context.Context, opts verdict.Options) bool {
		if len(s.slow.admitted) > 0 {
			t.Error("the job went to the slow lane")
		}
		time.Sleep(opts.Timeout)
		tries++
		return tries == 2
	})
	if err != nil || tries != 2 {
		t.Errorf("got %v after %d tries", err, tries)
	}
}

func TestTimeLimit(t *testing.T) {
	_, url := start(t, Config{Cores: 1, Timeout: 300 * time.Millisecond})
	if _, body, err := post(t.Context(), url+"api/check", endless()); !strings.Contains(body, `"verdict":"unknown","reason":"timeout after 300ms"`) {
		t.Errorf("got %s, %v", body, err)
	}
}
