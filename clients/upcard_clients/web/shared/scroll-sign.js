// Many systems hide a scroll bar until it is used, so a box that has more below says so itself.

/** Call the result after the box's contents have changed. */
export function signScrolling(box) {
  const look = () =>
    box.classList.toggle("more-below", box.scrollHeight - box.scrollTop - box.clientHeight > 4);
  box.classList.add("scrolls");
  box.addEventListener("scroll", look);
  new ResizeObserver(look).observe(box);
  return look;
}
