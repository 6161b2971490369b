//go:build !wasm

package main

import (
	"bytes"
	"encoding/json"
	"image"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/demo"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

func TestSite(t *testing.T) {
	s, err := build()
	if err != nil {
		t.Fatal(err)
	}
	t.Run("serves its own files alone", func(t *testing.T) {
		for path, want := range map[string]string{"/": "text/html", "/demo.wasm": "application/wasm", "/wasm_exec.js": "javascript", "/main.go": ""} {
			w := httptest.NewRecorder()
			s.ServeHTTP(w, httptest.NewRequest("GET", path, nil))
			if got := w.Header().Get("Content-Type"); (w.Code == http.StatusOK) != (want != "") || !strings.Contains(got, want) {
				t.Errorf("%s gives status %d and type %q, want type %q", path, w.Code, got, want)
			}
		}
	})
	t.Run("shows the frame that this machine draws", func(t *testing.T) {
		if _, err := exec.LookPath("node"); err != nil {
			t.Skip("node is not installed")
		}
		server := httptest.NewServer(s)
		defer server.Close()
		const milliseconds, tick = "1000", 20
		cmd := exec.Command("node", "testdata/visit.js", server.URL, milliseconds)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		var shown struct {
			Width, Height int
			Pixels        []byte
			Tiers         []string
			Status        string
		}
		if err := json.Unmarshal(out, &shown); err != nil || len(shown.Tiers) == 0 {
			t.Fatalf("the page shows %.200q: %v", out, err)
		}
		if best := shown.Tiers[len(shown.Tiers)-1]; !regexp.MustCompile(`^\d+\.\d\d ms a frame on ` + best + `$`).MatchString(shown.Status) {
			t.Errorf("the status is %q, want a time on %s", shown.Status, best)
		}
		if !bytes.Equal(shown.Pixels, frame(t, image.Pt(shown.Width, shown.Height), tick)) {
			t.Error("the canvas has other pixels")
		}
	})
}

func frame(t *testing.T, size image.Point, tick int) []byte {
	palette, m := tables.DefaultPalette(), image.NewNRGBA(image.Rectangle{Max: size})
	d, err := demo.New(size, palette, nil)
	if err != nil {
		t.Fatal(err)
	}
	d.Show(tick, image.Point{})
	new(scene.Renderer).Render(m.Pix, m.Stride, m.Rect, d.Scene, blit8.NewExpander(palette, blit8.NRGBA))
	return m.Pix
}
