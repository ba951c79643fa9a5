/* A work group makes a square tile of the product, from slices of both factors in shared memory.
 * ITEM is the entries' type, and HAS_ADDEND says whether there is a third matrix. */
#include "nodes/tensor/product.shared.h"

UNSPILLED_KERNEL(PRODUCT_THREADS, PRODUCT_THREADS)
product(int64_t columns, int64_t rows, int64_t depth, int fraction_bits, VIEW_PARAMS(left),
        VIEW_PARAMS(right), VIEW_PARAMS(addend), VIEW_PARAMS(output))
{
    SHARED int lefts[PRODUCT_TILE][PRODUCT_THREADS + 1], rights[PRODUCT_THREADS][PRODUCT_TILE];
    int across = (int)((columns - 1) / PRODUCT_TILE + 1);
    int64_t x = (int64_t)(group_x() % across) * PRODUCT_TILE + thread_x();
    int64_t y = (int64_t)(group_x() / across) * PRODUCT_TILE + thread_y();
    int64_t sums[PRODUCT_PATCH][PRODUCT_PATCH] = {{0}};
    ROLLED
    for (int64_t start = 0; start < depth; start += PRODUCT_THREADS) {
        UNROLL
        for (int i = 0; i < PRODUCT_TILE; i += PRODUCT_THREADS) {
            int64_t column = start + thread_x(), row = start + thread_y();
            lefts[thread_y() + i][thread_x()] =
                y + i < rows && column < depth ? load_entry(VIEW_ROW(left, y + i), column, ITEM)
                                               : 0;
            rights[thread_y()][thread_x() + i] =
                row < depth && x + i < columns ? load_entry(VIEW_ROW(right, row), x + i, ITEM) : 0;
        }
        sync_threads();
        for (int k = 0; k < PRODUCT_THREADS; k++) {
            UNROLL
            for (int i = 0; i < PRODUCT_PATCH * PRODUCT_PATCH; i++) {
                int row = i / PRODUCT_PATCH, column = i % PRODUCT_PATCH;
                sums[row][column] += (int64_t)lefts[thread_y() + row * PRODUCT_THREADS][k] *
                                     rights[k][thread_x() + column * PRODUCT_THREADS];
            }
        }
        sync_threads();
    }
    UNROLL
    for (int i = 0; i < PRODUCT_PATCH * PRODUCT_PATCH; i++) {
        int64_t row = y + i / PRODUCT_PATCH * PRODUCT_THREADS,
                column = x + i % PRODUCT_PATCH * PRODUCT_THREADS;
        if (row < rows && column < columns)
            store_entry(
                VIEW_ROW(output, row), column, ITEM, sums[i / PRODUCT_PATCH][i % PRODUCT_PATCH],
                HAS_ADDEND ? load_entry(VIEW_ROW(addend, row), column, ITEM) : 0, fraction_bits);
    }
}
