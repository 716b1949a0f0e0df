# R's glmnet, with each penalty converted by the objective that its manual gives.

suppressMessages(library(glmnet))

# jsonlite stops at 15 digits, and a double needs 17.
digits <- function(values) ifelse(is.finite(values), sprintf("%.17g", values), "null")
verbatim <- function(text) structure(text, class = "json")
number <- function(value) verbatim(digits(value))
numbers <- function(values) verbatim(paste0("[", paste(digits(values), collapse = ","), "]"))
doubles <- function(values) vapply(values, as.numeric, 0)

# `thresh` bounds a squared change, where `tol` bounds the change itself.
run <- function(request, fit, y, thresh = 1e-20, ...) {
  rows <- lapply(request$samples, doubles)
  samples <- matrix(as.numeric(unlist(rows)), nrow = length(rows), byrow = TRUE)
  fit(samples, y, intercept = request$fit_intercept, standardize = FALSE, thresh = thresh, maxit = 1e6, ...)
}

plane <- function(weights) list(coef = numbers(weights[-1]), intercept = number(weights[1]))

least_squares <- function(request, lambda, ratio) {
  model <- run(request, glmnet, doubles(request$y), lambda = lambda, alpha = ratio)
  plane(as.numeric(coef(model)))
}

cross_validated <- function(request) {
  if (!is.list(request$alphas) || is.list(request$l1_ratio) || request$cv < 3) {
    return(list(unsupported = "cv.glmnet is run on listed alphas, one ratio and three or more folds"))
  }
  folds <- sort(rep_len(seq_len(request$cv), length(request$y)))
  model <- run(request, cv.glmnet, doubles(request$y),
    lambda = doubles(request$alphas), alpha = request$l1_ratio, foldid = folds
  )
  c(
    plane(as.numeric(coef(model, s = "lambda.min"))),
    list(alphas = numbers(model$lambda), alpha = number(model$lambda.min), l1_ratio = request$l1_ratio)
  )
}

logistic <- function(request) {
  y <- factor(doubles(request$y))
  family <- if (nlevels(y) > 2) "multinomial" else "binomial"
  # A multinomial fit can fail to converge at a tighter threshold.
  model <- run(request, glmnet, y,
    thresh = if (nlevels(y) > 2) 1e-14 else 1e-20,
    family = family, lambda = 1 / (length(y) * request$C), alpha = 0
  )
  rows <- unname(lapply(c(coef(model)), as.numeric))
  list(
    classes = numbers(as.numeric(levels(y))),
    coef = lapply(rows, function(row) numbers(row[-1])),
    intercept = numbers(vapply(rows, function(row) row[1], 0))
  )
}

answer <- function(request) {
  switch(request$op,
    ridge = least_squares(request, as.numeric(request$alpha) / length(request$y), 0),
    elastic_net = least_squares(request, as.numeric(request$alpha), request$l1_ratio),
    elastic_net_cv = cross_validated(request),
    logistic_regression = logistic(request),
    list(unsupported = paste("glmnet has no", request$op))
  )
}

input <- file("stdin", "r")
while (length(line <- readLines(input, n = 1, encoding = "UTF-8"))) {
  request <- jsonlite::parse_json(line)
  reply <- tryCatch(suppressWarnings(answer(request)), error = function(e) list(error = conditionMessage(e)))
  reply <- c(list(id = request$id), reply)
  writeLines(jsonlite::toJSON(reply, auto_unbox = TRUE, json_verbatim = TRUE), useBytes = TRUE)
  flush(stdout())
}
