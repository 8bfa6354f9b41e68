/* EMK's two passes in C, as a baseline. NativeTopsis compiles and loads it. */
#include <jni.h>
#include <math.h>

/* Rows whose sums stay in registers through all columns: four vectors' worth. */
#ifdef __AVX512F__
#define TILE 32
#else
#define TILE 16
#endif

static inline void closeness(const double *restrict matrix, long rows, int width, int count, const double *origin,
                             const double *slope, const double *reach, double *restrict scores) {
    double to_ideal[TILE] = {0}, to_anti_ideal[TILE] = {0};
    for (int column = 0; column < width; column++) {
        for (int row = 0; row < count; row++) {
            double gained = (matrix[column * rows + row] - origin[column]) * slope[column];
            double missing = reach[column] - gained;
            to_anti_ideal[row] += gained * gained;
            to_ideal[row] += missing * missing;
        }
    }
    for (int row = 0; row < count; row++) {
        scores[row] = to_anti_ideal[row] / (sqrt(to_ideal[row] * to_anti_ideal[row]) + to_anti_ideal[row]);
    }
}

/* The matrix is column-major, and a negative weight marks a cost. */
static void score(const double *restrict matrix, long rows, int width, const double *weights, double *restrict scores) {
    double origin[width], slope[width], reach[width];
    for (int column = 0; column < width; column++) {
        const double *values = matrix + column * rows;
        double min = values[0], max = values[0], squares = 0;
        for (long row = 0; row < rows; row++) {
            min = values[row] < min ? values[row] : min;
            max = values[row] > max ? values[row] : max;
            squares += values[row] * values[row];
        }
        origin[column] = weights[column] < 0 ? max : min;
        slope[column] = weights[column] / sqrt(squares);
        reach[column] = (max - min) * fabs(slope[column]);
    }
    long row = 0;
    for (; row + TILE <= rows; row += TILE) {
        closeness(matrix + row, rows, width, TILE, origin, slope, reach, scores + row);
    }
    closeness(matrix + row, rows, width, rows - row, origin, slope, reach, scores + row);
}

JNIEXPORT void JNICALL Java_io_emk_bench_topsis_NativeTopsis_score(JNIEnv *env, jclass type, jobject matrix, jint rows,
                                                                   jint width, jobject weights, jobject scores) {
    score((*env)->GetDirectBufferAddress(env, matrix), rows, width, (*env)->GetDirectBufferAddress(env, weights),
          (*env)->GetDirectBufferAddress(env, scores));
}
