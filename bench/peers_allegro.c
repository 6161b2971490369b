//go:build peers

#define ALLEGRO_NO_MAGIC_MAIN
#include <allegro.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "peers.h"

struct allegro {
	drawing *d;
	BITMAP *frame, **sprites;
	RLE_SPRITE **runs;
	COLOR_MAP *maps; // one for each table, or one whose row 1 is the remap
};

static void start(void) {
	static int started;
	if (!started++ && install_allegro(SYSTEM_NONE, &errno, atexit)) abort();
}

// wrap returns a bitmap whose lines are the picture's own memory.
static BITMAP *wrap(int depth, picture p) {
	BITMAP *bitmap = create_bitmap_ex(depth, p.width, p.height);
	for (int y = 0; y < p.height; y++) bitmap->line[y] = p.pix + y * p.stride;
	return bitmap;
}

allegro *allegro_open(drawing *d) {
	start();
	allegro *a = malloc(sizeof *a);
	*a = (allegro){d, wrap(8, d->frame), calloc(d->sprite_count, sizeof(void *)), calloc(d->sprite_count, sizeof(void *)),
		calloc(d->lookups.blend_count + 1, sizeof(COLOR_MAP))};
	for (int i = 0; i < d->sprite_count; i++) {
		a->sprites[i] = wrap(8, d->sprites[i]);
		a->runs[i] = get_rle_sprite(a->sprites[i]);
	}
	if (d->op & BLEND) memcpy(a->maps, d->lookups.blends, d->lookups.blend_count * sizeof(COLOR_MAP));
	if (d->op & REMAP) memcpy(a->maps->data[1], d->lookups.remaps, 256);
	return a;
}

void allegro_draw(allegro *a, int rle) {
	drawing *d = a->d;
	for (place *p = d->places; p < d->places + d->place_count; p++) {
		BITMAP *sprite = a->sprites[p->sprite];
		RLE_SPRITE *runs = a->runs[p->sprite];
		color_map = a->maps + p->table;
		if (d->op & FLIP) draw_sprite_h_flip(a->frame, sprite, p->x, p->y);
		else if (d->op & BLEND && rle) draw_trans_rle_sprite(a->frame, runs, p->x, p->y);
		else if (d->op & BLEND) draw_trans_sprite(a->frame, sprite, p->x, p->y);
		else if (d->op & REMAP && rle) draw_lit_rle_sprite(a->frame, runs, p->x, p->y, 1);
		else if (d->op & REMAP) draw_lit_sprite(a->frame, sprite, p->x, p->y, 1);
		else if (rle) draw_rle_sprite(a->frame, runs, p->x, p->y);
		else if (d->op & KEY) draw_sprite(a->frame, sprite, p->x, p->y);
		else blit(sprite, a->frame, 0, 0, p->x, p->y, sprite->w, sprite->h);
	}
}

void allegro_stretch(allegro *a) {
	int percent = a->d->percent;
	for (place *p = a->d->places; p < a->d->places + a->d->place_count; p++) {
		BITMAP *sprite = a->sprites[p->sprite];
		stretch_sprite(a->frame, sprite, p->x, p->y, sprite->w * percent / 100, sprite->h * percent / 100);
	}
}

void allegro_rotate(allegro *a, turn *turns) {
	for (place *p = a->d->places; p < a->d->places + a->d->place_count; p++)
		rotate_sprite(a->frame, a->sprites[p->sprite], p->x, p->y, turns++->angle);
}

void allegro_close(allegro *a) {
	for (int i = 0; i < a->d->sprite_count; i++) {
		destroy_bitmap(a->sprites[i]);
		destroy_rle_sprite(a->runs[i]);
	}
	destroy_bitmap(a->frame);
	free(a->sprites);
	free(a->runs);
	free(a->maps);
	free(a);
}

// narrow converts to Allegro's 6-bit channels.
static void narrow(PALETTE palette, uint8_t *rgba) {
	for (int i = 0; i < 256; i++) palette[i] = (RGB){rgba[4*i] >> 2, rgba[4*i+1] >> 2, rgba[4*i+2] >> 2, 0};
}

struct allegro_screen { BITMAP *indices, *colors; };

allegro_screen *allegro_open_screen(expansion *e, uint8_t *rgba) {
	PALETTE palette;
	start();
	narrow(palette, rgba);
	_rgb_r_shift_16 = 11, _rgb_g_shift_16 = 5, _rgb_b_shift_16 = 0;
	select_palette(palette);
	allegro_screen *s = malloc(sizeof *s);
	*s = (allegro_screen){wrap(8, e->src), wrap(16, (picture){e->dst, e->src.width, e->src.height, e->stride})};
	return s;
}

void allegro_expand(allegro_screen *s, expansion *e) {
	for (int n = 0; n < e->count; n++)
		if (e->keyed) draw_sprite(s->colors, s->indices, 0, 0);
		else blit(s->indices, s->colors, 0, 0, 0, 0, s->indices->w, s->indices->h);
}

void allegro_close_screen(allegro_screen *s) {
	destroy_bitmap(s->indices);
	destroy_bitmap(s->colors);
	free(s);
}

// allegro_trans_table searches for each colour or, if approximate, builds an
// RGB map of five bits a channel and looks the colours up in that.
void allegro_trans_table(uint8_t *rgba, int approximate) {
	static COLOR_MAP map;
	static RGB_MAP nearest;
	PALETTE palette;
	start();
	narrow(palette, rgba);
	if (approximate) create_rgb_table(rgb_map = &nearest, palette, NULL);
	create_trans_table(&map, palette, 128, 128, 128, NULL);
	rgb_map = NULL;
}
