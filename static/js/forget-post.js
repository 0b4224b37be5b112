// For a page that answered a form. Back would end on the browser's error page, since it cannot
// send the form again. Once replaced, the history entry asks for its address by GET.
history.replaceState(null, "");
