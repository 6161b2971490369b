package tiled

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"
)

// A gid names a tile among all of a map's tilesets, and has flips in its top bits. 0 is no tile.
type gid uint32

const (
	flipX        gid = 1 << 31
	flipY        gid = 1 << 30
	flipDiagonal gid = 1 << 29
	flagBits         = flipX | flipY | flipDiagonal | 1<<28 // the last means nothing in an orthogonal map
)

// cells is a tile layer's gids.
type cells struct {
	area image.Rectangle // in columns and rows
	gids []gid
}

func (c *cells) at(column, row int) gid {
	if !image.Pt(column, row).In(c.area) {
		return 0
	}
	return c.gids[(row-c.area.Min.Y)*c.area.Dx()+column-c.area.Min.X]
}

// chunksOf returns a tile layer's data in one form. A finite map's is a single chunk.
func chunksOf(f *layerFile, infinite bool) (chunks []chunkFile) {
	for _, c := range f.Data.Chunks {
		c.Encoding, c.Compression = f.Data.Encoding, f.Data.Compression
		chunks = append(chunks, chunkFile{c.chunkArea, c.dataFile})
	}
	if chunks = append(chunks, f.Chunks...); len(chunks) == 0 && (!infinite || strings.TrimSpace(f.Data.Text) != "" || len(f.Data.Tiles) > 0) {
		chunks = []chunkFile{{chunkArea{f.X, f.Y, f.Width, f.Height}, f.Data}}
	}
	for i := range chunks {
		if f.Compression != "" && chunks[i].Data.Encoding == "base64" {
			chunks[i].Data.Compression = f.Compression
		}
	}
	return chunks
}

func (c chunkArea) rect() image.Rectangle { return image.Rect(c.X, c.Y, c.X+c.Width, c.Y+c.Height) }

// measure sets the area that some chunks cover, and counts their memory.
func (l *loader) measure(c *cells, chunks []chunkFile) error {
	for _, chunk := range chunks {
		if err := checkRange("its size", 0, chunk.Width, chunk.Height); err != nil {
			return err
		}
		for _, cell := range []image.Point{chunk.rect().Min, chunk.rect().Max} {
			if err := checkRange("its extent in pixels", -maxPixel, float64(cell.X)*float64(l.grid.X), float64(cell.Y)*float64(l.grid.Y)); err != nil {
				return err
			}
		}
		if err := l.spendOn(chunk.rect().Size(), 4); err != nil {
			return err
		}
		c.area = c.area.Union(chunk.rect())
	}
	return l.spendOn(c.area.Size(), 4)
}

// decode fills the cells from the chunks that they were measured for.
func (c *cells) decode(chunks []chunkFile) error {
	c.gids = make([]gid, c.area.Dx()*c.area.Dy())
	for _, chunk := range chunks {
		gids, err := decodeData(&chunk.Data, chunk.Width*chunk.Height)
		if err != nil {
			return err
		}
		if len(gids) != chunk.Width*chunk.Height {
			amount := "fewer"
			if len(gids) > chunk.Width*chunk.Height {
				amount = "more"
			}
			return fmt.Errorf("its data has %s tiles than %d×%d", amount, chunk.Width, chunk.Height)
		}
		for y := 0; y < chunk.Height && chunk.Width > 0; y++ {
			copy(c.gids[(chunk.Y+y-c.area.Min.Y)*c.area.Dx()+chunk.X-c.area.Min.X:], gids[y*chunk.Width:][:chunk.Width])
		}
	}
	return nil
}

// decodeData stops early if there are more gids than wanted.
func decodeData(f *dataFile, want int) (gids []gid, err error) {
	switch f.Encoding {
	case "":
		for _, t := range f.Tiles {
			gids = append(gids, t.GID)
		}
	case "csv":
		for field := range strings.FieldsFuncSeq(f.Text, func(r rune) bool { return r == ',' || r <= ' ' }) {
			n, err := strconv.ParseUint(field, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("its data has %.20q, which is not a tile's number", field)
			}
			if gids = append(gids, gid(n)); len(gids) > want {
				break
			}
		}
	case "base64":
		data, err := decodeBase64(f, 4*int64(want+1))
		if err != nil {
			return nil, fmt.Errorf("its data: %w", err)
		}
		gids = make([]gid, len(data)/4)
		for i := range gids {
			gids[i] = gid(binary.LittleEndian.Uint32(data[4*i:]))
		}
	default:
		return nil, fmt.Errorf("its data has the unknown encoding %q", f.Encoding)
	}
	return gids, nil
}

func decodeBase64(f *dataFile, limit int64) (data []byte, err error) {
	r := base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Join(strings.Fields(f.Text), "")))
	switch f.Compression {
	case "":
	case "gzip":
		r, err = gzip.NewReader(r)
	case "zlib":
		r, err = zlib.NewReader(r)
	default:
		err = fmt.Errorf("%q compression is not supported; save the map with CSV, gzip or zlib", f.Compression)
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, limit))
}
