package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/scene/tiled"
)

// This file makes small maps that each use a feature, and their art.

func drawn(m *tiled.Map, view image.Rectangle) *image.Paletted {
	frame := image.NewPaletted(view, m.Palette)
	new(scene.Renderer).Draw(frame, m.Scene)
	return frame
}

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func pngFile(m image.Image) *fstest.MapFile {
	var b bytes.Buffer
	png.Encode(&b, m)
	return &fstest.MapFile{Data: b.Bytes()}
}

// noise returns an image of a few colours, magenta among them, each with one of some alphas.
func noise(width, height int, alphas ...uint8) *image.NRGBA {
	m, r := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(uint64(width), uint64(height)))
	colours := []color.NRGBA{{255, 0, 255, 0}, {13, 40, 90, 0}, {201, 77, 31, 0}, {90, 180, 61, 0}, {250, 240, 199, 0}}
	for i := range width * height {
		c := colours[r.IntN(len(colours))]
		c.A = alphas[r.IntN(len(alphas))]
		m.SetNRGBA(i%width, i/width, c)
	}
	return m
}

// The first gids of the tilesets that every map has, and the gid after the last.
const ground, tall, small, loose, soft, end = 1, 13, 17, 21, 30, 34

const tilesets = `
 <tileset firstgid="1" source="../sets/ground.tsx"/>
 <tileset firstgid="13" name="tall" tilewidth="11" tileheight="19" tilecount="4" columns="2">
  <tileoffset x="-2" y="3"/>
  <image source="../art/tall.png" trans="ff00ff" width="22" height="38"/>
  <tile id="1"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="250"/></animation></tile>
 </tileset>
 <tileset firstgid="17" source="../sets/small.json"/>
 <tileset firstgid="21" name="loose" tilewidth="22" tileheight="38" tilecount="2" columns="0">
  <tile id="0"><image source="../art/small.png" width="10" height="6"/></tile>
  <tile id="5"><image source="../art/tall.png" width="22" height="38"/></tile>
 </tileset>
 <tileset firstgid="30" name="soft" tilewidth="8" tileheight="12" tilecount="4" columns="2">
  <image source="../art/soft.png" width="16" height="24"/>
  <tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
 </tileset>`

// mapOf returns a map of 6×5 cells of 8×8 pixels.
func mapOf(attributes string, layers ...string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="6" height="5" tilewidth="8" tileheight="8" ` + attributes + ">" + tilesets + strings.Join(layers, "\n") + "\n</map>\n"
}

// scatter returns some cells with gids from a range, flipped at random. Some share of them are empty.
func scatter(count int, from, to uint32, empty float64) (gids []uint32) {
	r := rand.New(rand.NewPCG(uint64(from), uint64(count)))
	for range count {
		g := from + r.Uint32N(to-from)
		if g > loose && g < soft {
			g = loose + g%2*5
		}
		if g |= r.Uint32N(8) << 29; r.Float64() < empty {
			g = 0
		}
		gids = append(gids, g)
	}
	return gids
}

// encode returns the attributes and the contents of a data element.
func encode(format string, gids []uint32) (attributes, text string) {
	var b bytes.Buffer
	var w io.WriteCloser
	switch format {
	case "csv":
		return `encoding="csv"`, strings.ReplaceAll(strings.Trim(fmt.Sprint(gids), "[]"), " ", ",\n")
	case "xml":
		for _, g := range gids {
			text += fmt.Sprintf(`<tile gid="%d"/>`, g)
		}
		return "", text
	case "base64":
		binary.Write(&b, binary.LittleEndian, gids)
		return `encoding="base64"`, base64.StdEncoding.EncodeToString(b.Bytes())
	case "gzip":
		w = gzip.NewWriter(&b)
	default:
		w = zlib.NewWriter(&b)
	}
	binary.Write(w, binary.LittleEndian, gids)
	w.Close()
	return `encoding="base64" compression="` + format + `"`, "\n   " + base64.StdEncoding.EncodeToString(b.Bytes()) + "\n  "
}

func layerOf(attributes, format string, gids []uint32) string {
	encoding, text := encode(format, gids)
	return fmt.Sprintf(`<layer width="6" height="5" %s><data %s>%s</data></layer>`, attributes, encoding, text)
}

func chunked(format string) string {
	encoding, first := encode(format, scatter(256, ground, small, 0.3))
	_, second := encode(format, scatter(256, ground, tall, 0.1))
	return fmt.Sprintf(`<layer width="6" height="5"><data %s><chunk x="-16" y="-16" width="16" height="16">%s</chunk><chunk x="16" y="0" width="16" height="16">%s</chunk></data></layer>`, encoding, first, second)
}

var (
	floor    = layerOf(`name="floor"`, "csv", scatter(30, ground, tall, 0))
	allSizes = layerOf("", "zlib", scatter(30, ground, soft, 0.4))
)

const objects = `
  <object id="1" gid="13" x="5" y="30" width="11" height="19"/>
  <object id="2" gid="2147483662" x="9.3" y="22.5" width="11" height="19"/>
  <object id="3" gid="1073741841" x="20.5" y="9.7"/>
  <object id="4" gid="2" x="24" y="39" width="24" height="16"/>
  <object id="5" gid="15" x="30" y="4" width="11" height="19" rotation="90"/>
  <object id="6" gid="3221225493" x="20" y="2" width="20" height="6" rotation="180"/>
  <object id="7" gid="3" x="0" y="8" visible="0"/>
  <object id="8" template="../sets/chest.tx" x="2" y="40"/>
  <object id="9" template="../sets/chest.tx" gid="5" x="38" y="18" width="8" height="8"/>`

var ownMaps = []struct {
	comparison
	text string
}{
	{comparison{name: "maps/csv.tmx"}, mapOf("", floor)},
	{comparison{name: "maps/xml.tmx"}, mapOf("", layerOf("", "xml", scatter(30, ground, tall, 0)))},
	{comparison{name: "maps/base64.tmx"}, mapOf("", layerOf("", "base64", scatter(30, ground, tall, 0)))},
	{comparison{name: "maps/gzip.tmx"}, mapOf("", layerOf("", "gzip", scatter(30, ground, tall, 0)))},
	{comparison{name: "maps/zlib.tmx"}, mapOf("", layerOf("", "zlib", scatter(30, ground, tall, 0)))},
	{comparison{name: "maps/right-down.tmx"}, mapOf(`backgroundcolor="#102030"`, allSizes)},
	{comparison{name: "maps/right-up.tmx"}, mapOf(`renderorder="right-up"`, allSizes)},
	{comparison{name: "maps/left-down.tmx"}, mapOf(`renderorder="left-down"`, allSizes)},
	{comparison{name: "maps/left-up.tmx"}, mapOf(`renderorder="left-up"`, allSizes)},
	{comparison{name: "maps/animated.tmx", milliseconds: 150}, mapOf("", floor, allSizes, "<objectgroup>"+objects+"</objectgroup>")},
	{comparison{name: "maps/animated.tmx", milliseconds: 1085}, mapOf("", floor, allSizes, "<objectgroup>"+objects+"</objectgroup>")},
	{comparison{name: "maps/objects.tmx"}, mapOf("", `<objectgroup name="things">`+objects+"</objectgroup>")},
	{comparison{name: "maps/index.tmx"}, mapOf("", `<objectgroup draworder="index" offsetx="2" offsety="1">`+objects+"</objectgroup>")},
	{comparison{name: "maps/infinite.tmx"}, mapOf(`infinite="1"`, chunked("csv"))},
	{comparison{name: "maps/infinite-gzip.tmx"}, mapOf(`infinite="1"`, chunked("gzip"))},
	{comparison{name: "maps/groups.tmx", margin: image.Pt(2, 0)}, mapOf("", floor,
		`<group offsetx="3" offsety="4" parallaxx="0.5">`, layerOf(`name="far" offsetx="-5" offsety="0.6" parallaxx="0.5" parallaxy="2"`, "csv", scatter(30, tall, loose, 0.7)), `</group>`,
		`<group visible="0">`, floor, `</group>`, layerOf(`visible="0"`, "csv", scatter(30, ground, tall, 0)))},
	{comparison{name: "maps/images.tmx"}, mapOf("",
		`<imagelayer offsetx="3" offsety="1" repeatx="1" repeaty="1"><image source="../art/small.png"/></imagelayer>`,
		`<imagelayer offsetx="4" offsety="9" repeatx="1"><image source="../art/ground.png" trans="ff00ff"/></imagelayer>`,
		`<imagelayer offsetx="7" offsety="2"><image source="../art/tall.png"/></imagelayer>`, `<imagelayer name="unset"/>`)},
	{comparison{name: "maps/tint.tmx", tolerance: tolerance{channel: 1}}, mapOf("", `<group tintcolor="#80c0ff">`, floor, `</group>`)},
	// A palette has only some of the colours that translucency gives.
	{comparison{name: "maps/opacity.tmx", tolerance: tolerance{16, 0.03}}, mapOf("", floor, `<group opacity="0.8">`, layerOf(`opacity="0.5"`, "csv", scatter(30, ground, small, 0.5)), `</group>`)},
	{comparison{name: "maps/soft.tmx", milliseconds: 150, tolerance: tolerance{16, 0.07}}, mapOf("", floor, layerOf("", "csv", scatter(30, soft, end, 0.3)),
		`<objectgroup opacity="0.5"><object gid="30" x="4" y="30" width="16" height="24"/></objectgroup>`)},
}

func ownFiles() fstest.MapFS {
	files := fstest.MapFS{
		"art/ground.png": pngFile(noise(48, 34, 255)),
		"art/tall.png":   pngFile(noise(22, 38, 255, 255, 0)),
		"art/small.png":  pngFile(noise(10, 6, 255, 255, 255, 0)),
		"art/soft.png":   pngFile(noise(16, 24, 255, 0, 64, 128, 191)),
		"sets/ground.tsx": file(`<tileset name="ground" tilewidth="8" tileheight="8" margin="3" spacing="2" tilecount="12" columns="4">
 <image source="../art/ground.png" width="48" height="34"/>
 <tile id="2" type="Water"><properties><property name="cost" type="int" value="3"/></properties>
  <animation><frame tileid="3" duration="30"/><frame tileid="2" duration="200"/><frame tileid="7" duration="70"/></animation></tile>
 <tile id="4"><animation><frame tileid="5" duration="100"/><frame tileid="6" duration="0"/><frame tileid="7" duration="100"/></animation></tile>
</tileset>`),
		"sets/small.json": file(`{"type": "tileset", "name": "small", "tilewidth": 5, "tileheight": 3, "margin": 0, "spacing": 0, "tilecount": 4, "columns": 2,
 "objectalignment": "right", "image": "../art/small.png", "imagewidth": 10, "imageheight": 6, "transparentcolor": "#ff00ff"}`),
		"sets/chest.tx": file(`<template><tileset firstgid="1" source="small.json"/>
 <object name="chest" type="Loot" gid="2" width="10" height="6"><properties><property name="gold" type="int" value="5"/></properties></object></template>`),
	}
	for _, m := range ownMaps {
		files[m.name] = file(m.text)
	}
	return files
}
