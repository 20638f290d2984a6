#include "batch/sheet.h"

#include "batch/report.h"
#include "batch/thumbnail.h"
#include "job/interrupt.h"
#include "job/record.h"

#include <stdlib.h>
#include <string.h>

static const char opening[] =
    "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><meta name=generator content=cutout>\n";

static const char head[] =
    "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; img-src data:; style-src "
    "'unsafe-inline'\">\n"
    "<meta name=viewport content='width=device-width'><title>Contact sheet</title><style>\n"
    ":root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif }\n"
    "body { margin: 24px; --backdrop: repeating-conic-gradient(#ccc 0 25%, #fff 0 50%) 0 0 / 16px 16px }\n"
    "body:has(#white:checked) { --backdrop: #fff } body:has(#black:checked) { --backdrop: #000 }\n"
    "body:has(#pink:checked) { --backdrop: #f0a }\n"
    "h1 { margin: 0 } h2 { margin: 28px 0 8px; font-size: 17px } label { margin-left: 12px }\n"
    "main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)) }\n"
    "figure { margin: 0; padding: 8px; border: 1px solid #8885; border-radius: 8px }\n"
    "figure div { display: grid; grid-template: 220px / 1fr 1fr; gap: 8px; place-items: center; color: #888 }\n"
    "img { max-width: 100%; max-height: 220px; background: var(--backdrop) }\n"
    "figcaption { display: flex; gap: 8px; margin-top: 8px; align-items: baseline } meter { flex: none }\n"
    ".name { flex: 1; min-width: 0; overflow-wrap: anywhere; unicode-bidi: isolate } b { font-variant: tabular-nums }\n"
    "td { padding: 2px 16px 2px 0; vertical-align: top; overflow-wrap: anywhere } td:first-child { white-space: pre }\n"
    "</style><body><h1>Contact sheet</h1>\n";

static const char backdrops[] = "<p>Backdrop:<label><input type=radio name=backdrop checked> checks</label>"
                                "<label><input type=radio name=backdrop id=white> white</label>"
                                "<label><input type=radio name=backdrop id=black> black</label>"
                                "<label><input type=radio name=backdrop id=pink> pink</label></p>\n";

static void add_text(byte_array *page, const json_t *record, const char *key) {
    const char *text = json_string_value(json_object_get(record, key));
    for (const char *c = text ? text : ""; *c; c++)
        if (strchr("<>&\"'", *c))
            bytes_print(page, "&#%d;", *c);
        else
            bytes_print(page, "%c%s", *c, *c == '/' ? "<wbr>" : "");
}

static void add_picture(byte_array *page, const byte_array *file, const char *role) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    if (!file->size) {
        bytes_print(page, "<span>no %s to show</span>", role);
        return;
    }
    bytes_print(page, "<img alt=%s src=\"data:image/webp;base64,", role);
    for (size_t i = 0; i < file->size; i += 3) {
        const size_t left = file->size - i;
        unsigned char in[3] = {0};
        memcpy(in, file->data + i, left < 3 ? left : 3);
        const char out[] = {digits[in[0] >> 2], digits[(in[0] & 3) << 4 | in[1] >> 4],
                            digits[left > 1 ? (in[1] & 15) << 2 | in[2] >> 6 : 64], digits[left > 2 ? in[2] & 63 : 64]};
        bytes_append(page, out, sizeof out);
    }
    bytes_print(page, "\">");
}

static double confidence_of(const json_t *record) {
    return json_number_value(json_object_get(record, "confidence"));
}

static void add_card(byte_array *page, const thumbnails *card) {
    bytes_print(page, "<figure><div>");
    add_picture(page, &card->photo, "photo");
    add_picture(page, &card->result, "result");
    bytes_print(page, "</div><figcaption><span class=name>");
    add_text(page, card->record, "image");
    bytes_print(page, "</span><meter value=%.2f low=.6 high=.8 optimum=1></meter><b>%.2f</b></figcaption></figure>\n",
                confidence_of(card->record), confidence_of(card->record));
}

static void add_cards(byte_array *page, const json_t *done, size_t count) {
    thumbnails *cards = calloc(count + 1, sizeof *cards);
    page->failed |= !cards;
    if (!cards)
        return;
    for (size_t i = 0; i < count; i++)
        cards[i].record = json_array_get(done, i);
    thumbnails_make(cards, count);
    bytes_print(page, "<h2>Least confident first</h2>%s<main>\n", backdrops);
    for (size_t i = 0; i < count; i++) {
        add_card(page, &cards[i]);
        bytes_free(&cards[i].photo);
        bytes_free(&cards[i].result);
    }
    bytes_print(page, "</main>\n");
    free(cards);
}

static void add_problems(byte_array *page, const json_t *problems) {
    enum { MOST_SHOWN_AT_FIRST = 10 };
    const size_t count = json_array_size(problems);
    bytes_print(page, "<details%s><summary>%zu failed or missing</summary><table>\n",
                count <= MOST_SHOWN_AT_FIRST ? " open" : "", count);
    for (size_t i = 0; i < count; i++) {
        const json_t *record = json_array_get(problems, i);
        bytes_print(page, "<tr><td>");
        add_text(page, record, "status");
        bytes_print(page, "<td>");
        add_text(page, record, json_is_string(json_object_get(record, "error")) ? "error" : "image");
        bytes_print(page, "</tr>\n");
    }
    bytes_print(page, "</table></details>\n");
}

static void add_rest(byte_array *page, const json_t *done, size_t first) {
    bytes_print(page, "<h2>The other %zu</h2><table>\n", json_array_size(done) - first);
    for (size_t i = first; i < json_array_size(done); i++) {
        bytes_print(page, "<tr><td><b>%.2f</b><td class=name>", confidence_of(json_array_get(done, i)));
        add_text(page, json_array_get(done, i), "image");
        bytes_print(page, "</tr>\n");
    }
    bytes_print(page, "</table>\n");
}

bool sheet_write(const char *path, json_t *records, int most_pictured, const write_policy *policy, app_error *error) {
    byte_array page = {.failed = !records_sort(records, "confidence")};
    json_t *done = json_array(), *problems = json_array(), *record = NULL;
    size_t index = 0;
    json_array_foreach (records, index, record)
        json_array_append(record_has_status(record, "ok") || record_has_status(record, "skipped") ? done : problems,
                          record);
    const size_t count = json_array_size(done),
                 pictured = count < (size_t)most_pictured ? count : (size_t)most_pictured;

    bytes_print(&page,
                "%s%s<p>%zu of %zu photos cut out. Confidence is the expected overlap with the true subject.</p>\n",
                opening, head, count, index);
    if (json_array_size(problems))
        add_problems(&page, problems);
    if (pictured)
        add_cards(&page, done, pictured);
    if (count > pictured)
        add_rest(&page, done, pictured);
    json_decref(done);
    json_decref(problems);

    interrupt_defer();
    const bool written = page.failed ? app_fail_memory(error) : file_write(path, page.data, page.size, policy, error);
    interrupt_allow();
    bytes_free(&page);
    return written;
}

bool sheet_is_ours(const char *path) {
    char start[sizeof opening] = "";
    FILE *file = fopen(path, "re");
    const bool ours = file && fread(start, sizeof start - 1, 1, file) == 1 && strcmp(start, opening) == 0;
    if (file)
        fclose(file);
    return ours;
}
