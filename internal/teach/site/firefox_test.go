package site_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// TestFirefox needs no driver: testdata/firefox.html uses the static site in a frame, and posts what it saw.
func TestFirefox(t *testing.T) {
	mux, seen := http.NewServeMux(), make(chan string, 1)
	mux.HandleFunc("GET /firefox", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/firefox.html") })
	mux.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		seen <- string(body)
	})
	server := hostStatic(t, mux)

	// With the test's server as its proxy, Firefox reaches nothing else.
	profile, preferences := t.TempDir(), `user_pref("network.proxy.type", 1); user_pref("network.proxy.failover_direct", false);
		user_pref("network.proxy.allow_bypass", false); user_pref("network.dns.disabled", true); user_pref("network.trr.mode", 5);
		user_pref("network.captive-portal-service.enabled", false); user_pref("network.connectivity-service.enabled", false);`
	for _, scheme := range []string{"http", "ssl"} {
		preferences += fmt.Sprintf("\nuser_pref(\"network.proxy.%s\", \"127.0.0.1\"); user_pref(\"network.proxy.%[1]s_port\", %d);",
			scheme, server.Listener.Addr().(*net.TCPAddr).Port)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o666); err != nil {
		t.Fatal(err)
	}
	firefox := exec.CommandContext(t.Context(), "firefox-esr", "--headless", "--no-remote", "--profile", profile, server.URL+"/firefox#"+sitePath)
	firefox.Env = append(os.Environ(), "HOME="+profile)
	// Its helper processes hold the pipe, so Wait lasts until they have left the profile.
	firefox.Stderr, firefox.WaitDelay = io.Discard, patience
	if err := firefox.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = firefox.Wait() })

	select {
	case got := <-seen:
		if want := "valid, invalid, flipped, mended, back, Right"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	case <-time.After(3 * patience):
		t.Error("Firefox did not report")
	}
}
