/** Tests of the whole product: file tests, the command line, and comparisons with outside tools. */
package dev.lowtide.tests;
