package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"
)

// The first release's server gave the answers in testdata. Never change them.
func TestRoutesOfTheFirstRelease(t *testing.T) {
	var recorded []struct {
		Route           string
		Request, Answer any
	}
	data, err := os.ReadFile("testdata/first-release.json")
	if err == nil {
		err = json.Unmarshal(data, &recorded)
	}
	if err != nil {
		t.Fatal(err)
	}
	_, url := start(t, patient())
	for _, r := range recorded {
		var answer any
		_, body, err := post(t.Context(), url+r.Route, r.Request)
		if err == nil {
			err = json.Unmarshal([]byte(body), &answer)
		}
		if err != nil {
			t.Fatal(err)
		}
		keeps(t, r.Route, "", r.Answer, answer)
	}
	for _, path := range []string{"", "index.html", "main.js", "api/catalog", "third_party/LICENSES.txt"} {
		response, err := http.Get(url + path)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
			t.Errorf("/%s gives %s", path, response.Status)
		}
	}
}

// keeps requires each field of an old answer, with its type, and with its value where that is no
// prose and no choice of the verifier. Of a list it looks at the first item.
func keeps(t *testing.T, path, field string, old, got any) {
	if fmt.Sprintf("%T", old) != fmt.Sprintf("%T", got) {
		t.Errorf("%s was %v, and is %v", path, old, got)
		return
	}
	switch old := old.(type) {
	case map[string]any:
		for name := range old {
			keeps(t, path+"."+name, name, old[name], got.(map[string]any)[name])
		}
	case []any:
		if len(old) > 0 {
			keeps(t, path+"[0]", field, old[0], append(got.([]any), nil)[0])
		}
	default:
		if slices.Contains([]string{"verdict", "nan", "matches", "correct", "side", "line", "column"}, field) && old != got {
			t.Errorf("%s was %v, and is %v", path, old, got)
		}
	}
}
