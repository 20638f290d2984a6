// Finds a bright square in a box, from C++.
#include <cutout/cutout.h>

#include <iostream>
#include <vector>

int main() {
    constexpr size_t side = 96;
    std::vector<unsigned char> pixels(side * side * 3, 30), mask(side * side), truth(side * side);
    for (size_t y = 30; y < 66; y++)
        for (size_t x = 30; x < 66; x++)
            truth[y * side + x] = pixels[(y * side + x) * 3] = 255;

    const cutout_image image = {pixels.data(), side, side, 0, CUTOUT_BGR, nullptr};
    const cutout_image result = {mask.data(), side, side, 0, CUTOUT_GREY, nullptr};
    const cutout_box box = {24, 24, 48, 48};
    cutout_hints hints = {};
    hints.box = &box;

    cutout_prepare_process();
    cutout_context *context = nullptr;
    cutout_photo *photo = nullptr;
    cutout_error error;
    const bool failed =
        cutout_context_create(nullptr, &context, &error) || cutout_photo_create(context, &image, &photo, &error) ||
        cutout_segment(photo, &hints, nullptr, nullptr, &error) || cutout_photo_mask(photo, &result, &error);
    cutout_photo_destroy(photo);
    cutout_context_destroy(context);
    if (failed) {
        std::cerr << error.message << '\n';
        return 1;
    }
    size_t wrong = 0;
    for (size_t i = 0; i < mask.size(); i++)
        wrong += mask[i] != truth[i];
    std::cout << wrong << " pixels are wrong\n";
    return wrong > side;
}
