package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// The figure serves as a folder of images too.
func TestFigureAndTables(t *testing.T) {
	folder := t.TempDir()
	if err := writeFigure(filepath.Join(folder, "figure.png")); err != nil {
		t.Fatal(err)
	}
	inputs, err := load(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"dither", "effects"} {
		var table strings.Builder
		if err := reports[name](&table, inputs); err != nil || strings.Count(table.String(), "\n| figure.png") != 3 {
			t.Errorf("%s gives the error %v and the table\n%s", name, err, &table)
		}
	}
}
