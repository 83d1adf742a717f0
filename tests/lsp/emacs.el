;;; Uses the server through Eglot, and writes what Emacs showed to seen.json. -*- lexical-binding: t -*-
(require 'imenu)

(defun await (condition)
  (with-timeout (120 (error "Waited in vain for %s" condition))
    (while (not (funcall condition))
      (accept-process-output nil 0.02))))

(defun go-to (text)
  (goto-char (point-min))
  (search-forward text)
  (backward-char 2))

(let (outline hover definition diagnostic)
  (find-file "Animal+Behavior.cpp")
  (apply #'eglot--connect (eglot--guess-contact))
  (setq outline (format "%S" (funcall imenu-create-index-function)))
  (go-to "\"v20@0:8i16")
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (await (lambda () hover))
  (xref-find-definitions "here")
  (setq definition (thing-at-point 'symbol t))

  (find-file "Person+Eat.m")
  (unless (eglot-current-server)
    (apply #'eglot--connect (eglot--guess-contact)))
  (flymake-start)
  (await #'flymake-diagnostics)
  (setq diagnostic (flymake-diagnostic-text (car (flymake-diagnostics))))
  (with-temp-file "seen.json"
    (insert (json-encode `((outline . ,outline) (hover . ,hover) (definition . ,definition)
                           (diagnostic . ,diagnostic))))))
