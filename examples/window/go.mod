module github.com/blit8/blit8/examples/window

go 1.26

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/blit8/blit8 v0.0.0
)

require (
	github.com/disintegration/imaging v1.6.2 // indirect
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/jsummers/gobmp v0.0.0-20230614200233-a9de23ed2e25 // indirect
	golang.org/x/image v0.45.0 // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)

replace github.com/blit8/blit8 => ../..
